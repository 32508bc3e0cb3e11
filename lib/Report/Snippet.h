// The source line under a diagnostic.
#pragma once

#include "Basic/Colour.h"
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

/// The snippet's two lines, behind a gutter with the number of the line. Nothing for an empty line.
void writeSnippet(raw_ostream &out, StringRef text, Range range, uint32_t line,
                  const Painter &paint, Colour colour);

} // namespace dialc
