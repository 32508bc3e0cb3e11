// The source line under a diagnostic.
#pragma once

#include "Basic/Source.h"

namespace dialc {

struct Snippet {
  /// Printable, and only a window of a long line.
  std::string line;
  /// `^~~~` under the range, indented to its place.
  std::string marker;
};

Snippet snippetOf(StringRef text, Range range);

} // namespace dialc
