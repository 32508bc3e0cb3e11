dialc_library(dialcFiles)
