dialc_library(dialcIR)
