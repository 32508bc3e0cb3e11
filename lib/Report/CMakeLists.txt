dialc_library(dialcBasic)
