dialc_library(LLVMSupport Threads::Threads)
target_include_directories(dialcBasic PUBLIC .. ${PROJECT_BINARY_DIR}/generated)
target_include_directories(dialcBasic SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_definitions(dialcBasic PUBLIC DIALC_VERSION="${PROJECT_VERSION}")

# StringRef's tests for a prefix and a suffix have only the first name in LLVM 14, and only the second since 19.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 19)
  target_compile_definitions(dialcBasic PUBLIC startswith=starts_with startswith_insensitive=starts_with_insensitive
    endswith=ends_with endswith_insensitive=ends_with_insensitive)
endif()
