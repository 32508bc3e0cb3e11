dialc_library(dialcFrontend dialcRun)
