// An error that is not a fault in the input: wrong usage, or a file that cannot be read or written.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/Support/Error.h"

namespace dialc {

inline Error failure(const Twine &message) {
  return llvm::make_error<llvm::StringError>(message, llvm::inconvertibleErrorCode());
}

} // namespace dialc
