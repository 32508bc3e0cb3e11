// The source line under a diagnostic.
#pragma once

#include "Basic/Source.h"

#include "llvm/ADT/SmallString.h"

namespace dialc {

struct Snippet {
  /// Printable, and only a window of a long line.
  llvm::SmallString<256> line;
  /// `^~~~` under the range, indented to its place.
  llvm::SmallString<256> marker;
};

Snippet snippetOf(StringRef text, Range range);

} // namespace dialc
