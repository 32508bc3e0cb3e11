# Each table here is compiled in: `#include "schema/NAME.inc"` is its text as a string literal.
file(GLOB data_files CONFIGURE_DEPENDS *.json *.sh *.txt)
list(FILTER data_files EXCLUDE REGEX CMakeLists.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data_files})
foreach(path IN LISTS data_files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/schema/${name}.inc
    CONTENT "R\"dialc(@text@)dialc\"\n" @ONLY)
endforeach()
