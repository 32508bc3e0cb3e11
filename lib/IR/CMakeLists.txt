dialc_library(dialcSchema dialcHost)
