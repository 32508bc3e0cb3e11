// Prints a syntax tree as tidy, well-formed XML that reads back with the same meaning.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

struct MarkupStyle {
  StringRef lineEnd = "\n";
  /// What stands before each line after the first.
  StringRef margin;
  /// Whether the file's encoding has a character that is not ASCII. If not set, it has all.
  function_ref<bool(StringRef)> canEncode;
};

/// Appends the element. What XML cannot hold is `not-representable`, and the text is then useless.
void writeMarkup(std::string &out, const Item &element, StringRef source, const MarkupStyle &style,
                 Diagnostics &diagnostics);

} // namespace dialc
