# Lays out the npm package in node/node_modules/dialc of the build folder.
find_program(NODE node REQUIRED)
file(REAL_PATH ${NODE} node)
cmake_path(GET node PARENT_PATH node_bin)
find_path(NODE_API_INCLUDE_DIR node_api.h HINTS ${node_bin}/../include PATH_SUFFIXES node REQUIRED)
set(package ${PROJECT_BINARY_DIR}/node/node_modules/dialc)

dialc_module(node-addon Addon.cpp "napi_register_module_v1; node_api_module_get_api_version_v1")
target_include_directories(node-addon SYSTEM PRIVATE ${NODE_API_INCLUDE_DIR})
set_target_properties(node-addon PROPERTIES OUTPUT_NAME dialc SUFFIX .node LIBRARY_OUTPUT_DIRECTORY ${package})

configure_file(package.json.in ${package}/package.json @ONLY)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} README.md *.js *.d.ts)
foreach(file ${files})
  configure_file(${file} ${package}/${file} COPYONLY)
endforeach()
