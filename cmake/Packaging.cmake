# What cpack makes: the .deb, and with `-G TGZ` the tarball.

include(GNUInstallDirs)

# The licences of the libraries that are linked in. tools/pack gives them to the other packages too.
get_directory_property(llvm DIRECTORY lib DEFINITION LLVM_VERSION_MAJOR)
foreach(package llvm-${llvm}-dev libcmark-dev libpcre2-dev libsqlite3-dev libtomlplusplus-dev libuv1-dev
    nlohmann-json3-dev rapidjson-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright licenses/${package} COPYONLY)
    install(FILES ${PROJECT_BINARY_DIR}/licenses/${package} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses)
  endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "dialc maintainers")
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks, draws, converts and runs DIAL turns and WUCE flows.")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS graphviz)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianRelations.cmake)
include(CPack)
