find_package(XercesC 3.2 REQUIRED)

add_executable(tabulate Xerces/Tabulate.cpp)
target_link_libraries(tabulate PRIVATE dialcSyntax XercesC::XercesC)
set_target_properties(tabulate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(tables ${PROJECT_BINARY_DIR}/generated/Vocabularies.inc)
set(schemas ${PROJECT_SOURCE_DIR}/schema/dial.xsd ${PROJECT_SOURCE_DIR}/schema/wuce.xsd)
add_custom_command(OUTPUT ${tables} COMMAND tabulate ${schemas} ${tables} DEPENDS tabulate ${schemas})

dialc_library(dialcSyntax)
target_sources(dialcSchema PRIVATE ${tables})

# Only `check --schema` loads this, and with it Xerces and ICU. Files/SchemaFile.cpp knows its place.
add_library(xerces MODULE Xerces/Module.cpp)
target_link_libraries(xerces PRIVATE dialcBasic XercesC::XercesC)
set_target_properties(xerces PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/dialc)
install(TARGETS xerces DESTINATION lib/dialc)
