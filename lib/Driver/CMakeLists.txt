dialc_library(dialcWuce dialcReport dialcRun)
