dialc_library(dialcSchema)
