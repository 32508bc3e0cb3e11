option(DIALC_UNITY "Compile each folder as one unit: a full build is faster, and one after an edit slower" ON)

# dialc_unity(TARGET) compiles the sources of each folder as one unit, so that headers are read once.
# Names in anonymous namespaces must therefore differ within a folder.
function(dialc_unity target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${DIALC_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
