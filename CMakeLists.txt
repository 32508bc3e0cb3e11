cmake_minimum_required(VERSION 4.4)
project(dialc VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Compiler and validator for DIAL, the markup of an AI agent's turn")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "dialc needs GCC 16 or newer, and found ${CMAKE_CXX_COMPILER_VERSION}")
endif()

option(DIALC_STATIC "Link libraries statically, which cuts start-up time to a fifth" ON)
option(DIALC_TESTS "Define the test programs (tools/test builds them)" OFF)
option(DIALC_PACKAGES "Build the Node and Python packages, as the tests do too" OFF)
option(DIALC_WERROR "Treat compiler warnings as errors" OFF)
set(DIALC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(DIALC_PROFILE "" CACHE STRING "GCC's -fprofile-generate=DIR or -fprofile-use=DIR, which tools/profile sets")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -D_GLIBCXX_ASSERTIONS")
# The libraries go into the shared library too. With hidden symbols, that costs a call nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# GCC sees uninitialised values in LLVM's small containers where there are none.
# LLVM 14's headers use what C++23 has removed or deprecated.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-cpp $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations> $<$<BOOL:${DIALC_WERROR}>:-Werror>)
if(DIALC_SANITIZE)
  add_compile_options(-fsanitize=${DIALC_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${DIALC_SANITIZE})
endif()
if(DIALC_PROFILE)
  # What the training has not reached, or has changed since, is optimised as without a profile.
  add_compile_options(${DIALC_PROFILE} -fprofile-prefix-path=${PROJECT_BINARY_DIR} -fprofile-partial-training
    -Wno-missing-profile -Wno-coverage-mismatch)
  add_link_options(${DIALC_PROFILE})
endif()
add_link_options(LINKER:--as-needed)
if(DIALC_STATIC AND NOT DIALC_SANITIZE)
  # The packages run on systems whose C++ library is older than the compiler's.
  # libgcc stays shared, since its static unwinder needs glibc 2.35.
  add_link_options(-static-libstdc++ LINKER:--gc-sections,--exclude-libs=libstdc++.a)
endif()

include(cmake/Unity.cmake)
add_subdirectory(schema)
add_subdirectory(lib)
add_subdirectory(tools/dialc)
add_subdirectory(tools/clients)
# Node and Python cannot load a sanitized library.
if((DIALC_PACKAGES OR DIALC_TESTS) AND NOT DIALC_SANITIZE)
  add_subdirectory(tools/node)
  add_subdirectory(tools/python)
endif()
if(DIALC_TESTS)
  add_subdirectory(test)
endif()

include(cmake/Packaging.cmake)
