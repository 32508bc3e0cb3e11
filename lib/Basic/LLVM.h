// The LLVM types that dialc uses everywhere, without their namespace.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

namespace llvm {
class Error;
template <typename T> class Expected;
class raw_ostream;
} // namespace llvm

namespace dialc {
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::function_ref;
using llvm::raw_ostream;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;
using llvm::Twine;

constexpr size_t npos = StringRef::npos;

// StringRef's own tests for a prefix and a suffix have other names in LLVM 14 than in LLVM 22.
inline bool startsWith(StringRef text, StringRef prefix) { return text.consume_front(prefix); }
inline bool endsWith(StringRef text, StringRef suffix) { return text.consume_back(suffix); }
inline bool startsWithAnyCase(StringRef text, StringRef prefix) {
  return text.consume_front_insensitive(prefix);
}
inline bool endsWithAnyCase(StringRef text, StringRef suffix) {
  return text.consume_back_insensitive(suffix);
}
} // namespace dialc
