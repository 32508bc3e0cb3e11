find_library(PCRE2_LIBRARY NAMES libpcre2-8.a pcre2-8 REQUIRED)
dialc_library(dialcSyntax dialcCommands ${PCRE2_LIBRARY})
