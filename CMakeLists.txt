cmake_minimum_required(VERSION 3.22)
project(dialc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Compiler and validator for DIAL, the markup of an AI agent's turn")

option(DIALC_STATIC "Link libraries statically, which cuts start-up time to a fifth" ON)
option(DIALC_TESTS "Define the test programs (built by the target 'tests')" OFF)
option(DIALC_WERROR "Treat compiler warnings as errors" OFF)
set(DIALC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# GCC sees uninitialised values in LLVM's small containers where there are none.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
  $<$<BOOL:${DIALC_WERROR}>:-Werror>)
if(DIALC_SANITIZE)
  add_compile_options(-fsanitize=${DIALC_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(DIALC_SANITIZED)
  add_link_options(-fsanitize=${DIALC_SANITIZE})
elseif(DIALC_STATIC)
  add_compile_options(-fno-pie)
  add_link_options(-no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()
add_link_options(LINKER:--as-needed)

add_subdirectory(schema)
add_subdirectory(lib)
add_subdirectory(tools/dialc)
if(DIALC_TESTS)
  add_subdirectory(test)
endif()
