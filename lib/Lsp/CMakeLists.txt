dialc_library(dialcFiles)
file(GLOB protocol CONFIGURE_DEPENDS Protocol/*.cpp)
target_sources(dialcLsp PRIVATE ${protocol})
