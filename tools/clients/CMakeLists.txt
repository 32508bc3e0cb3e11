# The programs that `dialc run` starts for sql and http steps. Each loads only its own library.
find_package(CURL 7.62 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(ZLIB REQUIRED)

add_library(dialcClient OBJECT Client.cpp)
target_link_libraries(dialcClient PUBLIC dialcCommands)

function(dialc_client name library)
  add_executable(dialc-${name} ${ARGN})
  target_link_libraries(dialc-${name} PRIVATE dialcClient ${library})
  set_target_properties(dialc-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/dialc)
  add_dependencies(dialc dialc-${name})
  # dialc looks for it in ../libexec/dialc from its own folder.
  cmake_path(GET CMAKE_INSTALL_BINDIR PARENT_PATH parent)
  cmake_path(APPEND parent libexec dialc OUTPUT_VARIABLE destination)
  install(TARGETS dialc-${name} DESTINATION ${destination})
endfunction()

dialc_client(http "CURL::libcurl;ZLIB::ZLIB" Http.cpp ResponseBody.cpp)
dialc_client(postgres PostgreSQL::PostgreSQL Postgres.cpp SqlClient.cpp)
dialc_client(sqlite ${SQLITE_LIBRARY} Sqlite.cpp SqlClient.cpp)
