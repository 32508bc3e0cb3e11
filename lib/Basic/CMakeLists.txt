dialc_library(LLVMSupport Threads::Threads)
target_include_directories(dialcBasic PUBLIC .. ${PROJECT_BINARY_DIR}/generated)
target_include_directories(dialcBasic SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_compile_definitions(dialcBasic PUBLIC DIALC_VERSION="${PROJECT_VERSION}")
