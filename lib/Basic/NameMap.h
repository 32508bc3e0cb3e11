// A hash map for the short names that a turn is full of.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace dialc {

/// With its hash beside it, a key's text is seldom fetched from a distant part of a large file.
inline llvm::CachedHashStringRef hashed(StringRef name) {
  return {name, static_cast<uint32_t>(XXH3_64bits(name.data(), name.size()))};
}

/// Its keys come from `hashed`.
template <typename Value> using NameMap = llvm::SmallDenseMap<llvm::CachedHashStringRef, Value, 32>;

} // namespace dialc
