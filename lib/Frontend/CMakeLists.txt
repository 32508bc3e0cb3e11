dialc_library(dialcWuce dialcEmit dialcReport dialcFiles)
