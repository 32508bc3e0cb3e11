file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(dialc ${sources})
target_link_libraries(dialc PRIVATE dialcDriver)
