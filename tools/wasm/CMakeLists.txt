# The library and the command line as WebAssembly. tools/build-wasm runs this under Emscripten.
# NATIVE is the folder of a native build, which has the generated tables and the npm package.
cmake_minimum_required(VERSION 4.4)
project(dialc-wasm LANGUAGES C CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
set(package ${NATIVE}/node/node_modules/dialc)
load_cache(${NATIVE} READ_WITH_PREFIX native_ CMAKE_PROJECT_VERSION)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/CMakeLists.txt)
find_program(WASM_OPT wasm-opt REQUIRED)

set(CMAKE_BUILD_TYPE None CACHE STRING "")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-fwasm-exceptions -msimd128 -flto -DNDEBUG)
include(Dependencies.cmake)
include(${root}/cmake/Unity.cmake)
# Code that is built for size unrolls no loop, even where it is asked to. LLVM 14's headers use what C++23 deprecates.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-pass-failed -Wno-cpp -Wno-deprecated-declarations)

function(dialc_part name optimisation)
  add_library(${name} STATIC ${ARGN})
  dialc_unity(${name})
  target_compile_options(${name} PRIVATE ${optimisation})
  target_compile_definitions(${name} PUBLIC DIALC_VERSION="${native_CMAKE_PROJECT_VERSION}")
  target_include_directories(${name} PUBLIC ${root}/lib ${root}/tools/dialc ${NATIVE}/generated)
  target_link_libraries(${name} PUBLIC dependencies)
endfunction()

file(GLOB_RECURSE remaining CONFIGURE_DEPENDS ${root}/lib/*.cpp)
list(FILTER remaining EXCLUDE REGEX "/lib/(Executors|Mcp|Store|Terminal|Schema/Xerces)/|/SchemaFile.cpp")

# dialc_group(NAME PATTERN FLAG...) makes a part of the sources that no earlier group has, and whose path in lib/
# starts with a match.
macro(dialc_group name pattern)
  set(files ${remaining})
  list(FILTER files INCLUDE REGEX "/lib/(${pattern})")
  list(REMOVE_ITEM remaining ${files})
  dialc_part(${name} "${ARGN}" ${files})
endmacro()

# What `check` spends its time in is built for speed, and the rest for size. Only a lack of memory is thrown through
# the groups that ignore exceptions, so they go without the code that would clean up after it.
dialc_group(files Files -Os)
dialc_group(basic Basic -Os)
dialc_group(rest "Conversation|Api" -Oz)
dialc_group(core "Syntax/(ElementReader|StartTag|TagScanner|Tree)|IR/(Lowering|NameList|Words)" -O2 -fignore-exceptions)
set(warm Syntax/Text Syntax/Json.cpp Syntax/ProseReader Schema/V IR/Naming Analysis/Pass Analysis/Facts/Liveness
  Commands/Forms Commands/Shell/Shell Commands/Shell/Parse Commands/Shell/Lint/Paths Commands/Sql/Lexer)
list(JOIN warm | warm)
dialc_group(checks ${warm} -Os -fignore-exceptions)
dialc_group(extras ".*" -Oz -fignore-exceptions)

# Emscripten's own wasm-opt cannot read this code, so the link stays at -O1 and a newer one follows it.
add_link_options(-fwasm-exceptions -O1 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=2MB
  -sSTANDALONE_WASM LINKER:--stack-first,--lto-O2)
set(CMAKE_EXECUTABLE_SUFFIX_CXX .wasm)
# Node does not exit while it optimises a function, so inlining must not make huge ones.
set(optimise ${WASM_OPT} -O3 --shrink-level=1 --one-caller-inline-max-function-size=300 --strip-debug --strip-producers
  --enable-exception-handling --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
  --enable-reference-types --enable-multivalue)

add_executable(library Library.cpp HostFiles.cpp ${root}/lib/Files/ConfigFile.cpp)
target_compile_options(library PRIVATE -Os)
target_link_libraries(library PRIVATE core checks extras basic rest)
target_link_options(library PRIVATE --no-entry)
add_custom_command(TARGET library POST_BUILD
  COMMAND ${optimise} library.wasm -o ${package}/dialc.wasm
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/embed ${package}/dialc.wasm > ${package}/wasm-text.js)

set(files Batch Check Command ConfigFlags Convert Diff Explain Fmt Graph InputFlags Lsp Plan Prompt Test)
list(TRANSFORM files REPLACE "(.+)" "${root}/tools/dialc/\\1.cpp")
dialc_part(commands -Os ${files})
add_executable(program ${root}/tools/dialc/main.cpp NativeOnly.cpp NodeSystem.cpp)
target_compile_options(program PRIVATE -Os)
target_link_libraries(program PRIVATE commands files core checks extras basic rest)
add_custom_command(TARGET program POST_BUILD COMMAND ${optimise} program.wasm -o ${package}/program.wasm)
