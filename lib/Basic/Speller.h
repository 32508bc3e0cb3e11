// Finds the name that a misspelt one was meant to be.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// One for a file: its searches share a budget, so that thousands of typos stay cheap.
class Speller {
public:
  /// The nearest of `name(0)` to `name(count - 1)`, letter case aside; empty if none is near.
  StringRef nearest(StringRef typo, size_t count, function_ref<StringRef(size_t)> name);

  template <typename Names> StringRef nearest(StringRef typo, const Names &names) {
    return nearest(typo, std::size(names), [&](size_t index) { return StringRef(names[index]); });
  }

private:
  size_t comparisonsLeft = 200'000;
};

} // namespace dialc
