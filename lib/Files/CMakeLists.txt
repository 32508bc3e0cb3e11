dialc_library(dialcEmit)
