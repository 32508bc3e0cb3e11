find_library(CMARK_LIBRARY libcmark.a REQUIRED)
find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
dialc_library(dialcBasic ${CMARK_LIBRARY})
target_include_directories(dialcSyntax SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
