find_package(GTest REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

add_library(dialcOracles STATIC EXCLUDE_FROM_ALL
  Support/Bash.cpp Support/CommandOracles.cpp Support/Library.cpp Support/Oracles.cpp Support/ShellOracle.cpp Support/TestFileOracle.cpp Support/Turns.cpp
  Support/Verify.cpp)
dialc_unity(dialcOracles)
target_include_directories(dialcOracles PUBLIC .)
target_link_libraries(dialcOracles PUBLIC dialcApi dialcFiles dialcStore dialcExecutors)

file(GLOB sources CONFIGURE_DEPENDS */*Test.cpp)
add_executable(dialc-tests EXCLUDE_FROM_ALL ${sources})
dialc_unity(dialc-tests)
target_compile_definitions(dialcOracles PUBLIC DIALC_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(dialc-tests PRIVATE dialcOracles dialcLsp GTest::gtest_main ${RAPIDCHECK_LIBRARY})

# These link only with Clang and a sanitizer; tools/fuzz builds them.
foreach(target Markup JsonWuce HttpStep SqlStep PythonStep StateFile SessionLog Shell SavedTurn SavedConversation Calls
    TestFile)
  add_executable(fuzz-${target} EXCLUDE_FROM_ALL Fuzz/Target.cpp)
  target_compile_definitions(fuzz-${target} PRIVATE ORACLE=judge${target})
  target_link_libraries(fuzz-${target} PRIVATE dialcOracles -fsanitize=fuzzer)
endforeach()
