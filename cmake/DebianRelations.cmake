# Reads the .deb's relations from the binaries that cpack has staged.
# The packages of libcurl and Xerces change their names between releases, so what only one feature loads is recommended.
cmake_policy(VERSION 4.4)
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
file(GLOB_RECURSE library ${prefix}/libdialc.so)
# dpkg-shlibdeps wants to stand in a source package.
file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
# A compiler from outside Debian brings a libgcc of no package, so Debian's own folder is searched first.
execute_process(COMMAND dpkg-architecture --query DEB_HOST_MULTIARCH OUTPUT_VARIABLE triplet
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND dpkg-shlibdeps -O --warnings=0 -l/lib/${triplet}
    -dDepends ${prefix}/bin/dialc ${library} ${prefix}/libexec/dialc/dialc-sqlite
    -dRecommends ${prefix}/libexec/dialc/dialc-http ${prefix}/libexec/dialc/dialc-postgres ${prefix}/lib/dialc/xerces.so
  WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE relations ERROR_VARIABLE error RESULT_VARIABLE status)
if(NOT relations MATCHES "shlibs:Depends=([^\n]+)\nshlibs:Recommends=([^\n]+)")
  message(FATAL_ERROR "dpkg-shlibdeps failed (${status}): ${error}")
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CMAKE_MATCH_2}, git, python3")
