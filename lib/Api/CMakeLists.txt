include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

dialc_library(dialcConversation dialcFiles dialcReview dialcSession dialcTesting)

# dialc_export(TARGET PATTERN) links the C API into a shared object, which exports only the symbols that match.
# Its host may have another LLVM, and must not see this one.
function(dialc_export target pattern)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${script} CONTENT "{ global: @pattern@; local: *; };\n" @ONLY)
  target_link_libraries(${target} PRIVATE dialcApi)
  target_link_options(${target} PRIVATE LINKER:--version-script=${script})
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script})
endfunction()

# dialc_module(TARGET SOURCE PATTERN) is one for a package.
function(dialc_module target source pattern)
  add_library(${target} MODULE ${source})
  dialc_export(${target} "${pattern}")
  set_target_properties(${target} PROPERTIES PREFIX "")
endfunction()

add_library(libdialc SHARED $<TARGET_OBJECTS:dialcApi>)
dialc_export(libdialc "dialc_*")
target_include_directories(libdialc INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(libdialc PROPERTIES OUTPUT_NAME dialc EXPORT_NAME dialc VERSION ${PROJECT_VERSION} SOVERSION 0
  PUBLIC_HEADER dialc.h LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Both descriptions find the library relative to themselves, so any prefix will do.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(dialc.pc.in dialc.pc @ONLY)
write_basic_package_version_file(dialcConfigVersion.cmake COMPATIBILITY SameMinorVersion)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/dialc)
install(TARGETS libdialc EXPORT dialc)
install(EXPORT dialc FILE dialcConfig.cmake NAMESPACE dialc:: DESTINATION ${package})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dialcConfigVersion.cmake DESTINATION ${package})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dialc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
