// A table of the words that are built into dialc, found in any letter case.
#pragma once

#include "Basic/Scan.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {

/// The hash looks at three bytes only, so the keys must not come from the input.
struct WordHashing : llvm::DenseMapInfo<StringRef> {
  static unsigned getHashValue(StringRef word) {
    auto lower = [&](size_t at) { return word.empty() ? 0U : word.bytes_begin()[at] | 0x20U; };
    return ((lower(0) * 31 + lower(word.size() / 2)) * 31 + lower(word.size() - 1)) * 13 +
           word.size();
  }
  static bool isEqual(StringRef a, StringRef b) {
    if (a.size() != b.size())
      return false;
    return a.empty() ? DenseMapInfo::isEqual(a, b) : isSameName(a, b) || a.equals_insensitive(b);
  }
};

template <typename Value> using WordMap = llvm::DenseMap<StringRef, Value, WordHashing>;

} // namespace dialc
