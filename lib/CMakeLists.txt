file(GLOB debian_llvm_roots /usr/lib/llvm-*)
find_package(LLVM REQUIRED CONFIG HINTS ${debian_llvm_roots})
if(LLVM_VERSION_MAJOR LESS 14)
  message(FATAL_ERROR "dialc needs LLVM 14 or newer, and found ${LLVM_VERSION}")
endif()
find_package(Threads REQUIRED)

# dialc_library(LIBRARY...) makes the sources in and below this folder the library dialcFOLDER.
function(dialc_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  # The programs that use Xerces are targets of their own.
  list(FILTER sources EXCLUDE REGEX "/Schema/Xerces/")
  add_library(dialc${folder} STATIC ${sources})
  dialc_unity(dialc${folder})
  target_link_libraries(dialc${folder} PUBLIC ${ARGN})
endfunction()

# A folder may include only the folders before it.
foreach(folder Basic Syntax Schema Commands Host IR Wuce Analysis Report Frontend Emit Session Review Testing Conversation Files Executors Mcp Store Terminal Lsp Api)
  add_subdirectory(${folder})
endforeach()
