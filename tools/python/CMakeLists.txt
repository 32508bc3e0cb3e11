# Lays out the wheel in python/ of the build folder.
# With the stable ABI, the headers of any Python since 3.10 will do.
file(GLOB python_folders /usr/include/python3.*)
find_path(PYTHON_INCLUDE_DIR Python.h HINTS ${python_folders} REQUIRED)
set(site ${PROJECT_BINARY_DIR}/python)

dialc_module(python-module Module.cpp PyInit__native)
target_include_directories(python-module SYSTEM PRIVATE ${PYTHON_INCLUDE_DIR})
target_compile_definitions(python-module PRIVATE Py_LIMITED_API=0x030A0000)
set_target_properties(python-module PROPERTIES OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${site}/dialc)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} dialc/*.py dialc/*.pyi dialc/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${site}/${file} COPYONLY)
endforeach()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS README.md)
file(READ README.md readme)
file(CONFIGURE OUTPUT ${site}/dialc-${PROJECT_VERSION}.dist-info/METADATA @ONLY CONTENT [[
Metadata-Version: 2.1
Name: dialc
Version: @PROJECT_VERSION@
Summary: @PROJECT_DESCRIPTION@
Requires-Python: >=3.10
Description-Content-Type: text/markdown

@readme@]])
# tools/pack puts into the tag the glibc that the module needs.
file(CONFIGURE OUTPUT ${site}/dialc-${PROJECT_VERSION}.dist-info/WHEEL @ONLY CONTENT [[
Wheel-Version: 1.0
Generator: dialc
Root-Is-Purelib: false
Tag: cp310-abi3-linux_@CMAKE_SYSTEM_PROCESSOR@
]])
