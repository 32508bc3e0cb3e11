// What LLVM's own configuration would find of Emscripten, as far as the parts in use ask.
#pragma once

#include "llvm/Config/llvm-config.h"

#define BUG_REPORT_URL ""
#define PACKAGE_NAME "LLVM"
#define PACKAGE_VERSION LLVM_VERSION_STRING
#define LLVM_VERSION_PRINTER_SHOW_HOST_TARGET_INFO 0
#define LLVM_WINDOWS_PREFER_FORWARD_SLASH 0
#define LLVM_ENABLE_CRASH_DUMPS 0
#define RETSIGTYPE void
#define HAVE_DLADDR 1
#define HAVE_DLFCN_H 1
#define HAVE_ERRNO_H 1
#define HAVE_FCNTL_H 1
#define HAVE_FUTIMENS 1
#define HAVE_GETPAGESIZE 1
#define HAVE_ISATTY 1
#define HAVE_PREAD 1
#define HAVE_SIGNAL_H 1
#define HAVE_STRERROR_R 1
#define HAVE_SYS_MMAN_H 1
#define HAVE_SYS_PARAM_H 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TIME_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
