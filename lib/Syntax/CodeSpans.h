// Markdown's code spans and fences, inside which a tag is only text.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {

/// Offsets must be asked in rising order. A failed search is remembered, so the cost is linear.
class CodeSpans {
public:
  explicit CodeSpans(StringRef text) : text(text) {}

  /// The end of the code span that covers `at`, in prose that starts at `from`; npos if none does.
  size_t spanOver(size_t from, size_t at) { return codeOver(from, at, nullptr); }

  /// Likewise for a span or a fence, neither of which reaches past the offset that `limit` gives.
  size_t spanOrFenceOver(size_t from, size_t at, function_ref<size_t()> limit) {
    return codeOver(from, at, limit);
  }

private:
  /// What a failed search learnt about the text up to `end`.
  struct Searched {
    size_t end = 0;
    llvm::DenseMap<size_t, size_t> lastRunOfLength;
  };

  size_t codeOver(size_t from, size_t at, function_ref<size_t()> fenceLimit);
  size_t fenceEnd(size_t from, size_t opener, size_t length, size_t limit);
  size_t closerEnd(size_t from, size_t length, size_t limit, bool withinLine);
  size_t runLength(size_t at) const;
  bool startsLine(size_t from, size_t at) const;

  StringRef text;
  Searched line, element;
  size_t tildesAreTextUntil = 0;
};

} // namespace dialc
