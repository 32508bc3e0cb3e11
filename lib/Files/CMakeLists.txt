dialc_library(dialcEmit ${CMAKE_DL_LIBS})
