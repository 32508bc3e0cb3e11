// Stands in for the installed header, which describes a machine with threads.
#pragma once

#define LLVM_ON_UNIX 1
#define LLVM_ENABLE_THREADS 0
#define LLVM_HAS_ATOMICS 1
#define HAVE_SYSEXITS_H 1
#define LLVM_FORCE_ENABLE_STATS 0
#define LLVM_DEFAULT_TARGET_TRIPLE "wasm32-unknown-emscripten"
#define LLVM_HOST_TRIPLE LLVM_DEFAULT_TARGET_TRIPLE
#define LLVM_VERSION_MAJOR 14
#define LLVM_VERSION_STRING "14"
