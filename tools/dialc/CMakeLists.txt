file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(dialc ${sources})
dialc_unity(dialc)
target_link_libraries(dialc PRIVATE dialcFiles dialcLsp dialcMcp dialcReview dialcStore dialcTerminal dialcTesting)
add_dependencies(dialc xerces)
if(DIALC_STATIC AND NOT DIALC_SANITIZE)
  # Each relocation is paid for at every start.
  target_link_options(dialc PRIVATE -no-pie)
endif()

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/dialc.1)
add_custom_command(OUTPUT ${man_page}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/make-man-page $<TARGET_FILE:dialc> > ${man_page}
  DEPENDS dialc make-man-page)
add_custom_target(man-page ALL DEPENDS ${man_page})

include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
install(TARGETS dialc)
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completions/dialc.bash DESTINATION ${data}/bash-completion/completions RENAME dialc)
install(FILES completions/dialc.zsh DESTINATION ${data}/zsh/vendor-completions RENAME _dialc)
install(FILES completions/dialc.fish DESTINATION ${data}/fish/vendor_completions.d)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schema/ DESTINATION ${data}/dialc/schema PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
# The manual links to ../schema.
file(RELATIVE_PATH schemas ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/dialc/schema)
file(CREATE_LINK ${schemas} ${CMAKE_CURRENT_BINARY_DIR}/schema SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/schema DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
