# The libraries that dialc uses, built from the sources that fetch-sources has unpacked.
set(sources ${NATIVE}/wasm-sources)

# Emscripten must not see the machine's other headers.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(folder nlohmann rapidjson toml++ llvm-14/llvm llvm-c-14/llvm-c)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK /usr/include/${folder} ${headers}/${name} SYMBOLIC)
endforeach()

set(files ABIBreak ARMTargetParser CommandLine ConvertUTF ConvertUTFWrapper Debug DebugCounter Errno Error ErrorHandling
  FormatVariadic GraphWriter Hashing Host MD5 ManagedStatic MemAlloc MemoryBuffer NativeFormatting Path Process Program
  RandomNumberGenerator Regex SHA256 Signals Signposts SmallPtrSet SmallVector Statistic StringExtras StringMap StringRef
  StringSaver Threading Timer Triple Twine TypeSize Unicode VersionTuple VirtualFileSystem WithColor raw_ostream xxhash)
list(TRANSFORM files REPLACE "(.+)" "${sources}/llvm/\\1.cpp")
file(GLOB regex_files ${sources}/llvm/reg*.c)
add_library(llvm STATIC ${files} ${regex_files})
target_include_directories(llvm SYSTEM PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${headers})
target_compile_options(llvm PRIVATE -Os -w)
set_target_properties(llvm PROPERTIES CXX_STANDARD 17)

set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -Os -w")
# If their checks linked, Emscripten would first build a C library for each set of flags that they try.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# Both were written for a CMake older than any that CMake 4 imitates.
set(CMAKE_POLICY_VERSION_MINIMUM 3.13)
foreach(option CMARK_SHARED CMARK_TESTS PCRE2_BUILD_PCRE2GREP PCRE2_BUILD_TESTS PCRE2_SHOW_REPORT)
  set(${option} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${sources}/cmark cmark EXCLUDE_FROM_ALL)
add_subdirectory(${sources}/pcre2 pcre2 EXCLUDE_FROM_ALL)

add_library(dependencies INTERFACE)
target_link_libraries(dependencies INTERFACE llvm cmark_static pcre2-8-static)
target_include_directories(dependencies SYSTEM INTERFACE ${sources}/cmark/src ${PROJECT_BINARY_DIR}/cmark/src
  ${PROJECT_BINARY_DIR}/pcre2)
