dialc_library(dialcSyntax)
