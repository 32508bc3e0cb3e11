dialc_library(dialcSession)
