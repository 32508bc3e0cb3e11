// Prints a syntax tree as tidy, well-formed XML that reads back with the same meaning.
//
// It is written for the parser of DIAL's authors too, which decodes the five entities, knows no
// CDATA, only trims text, and drops a step or an option that has no end tag.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

struct MarkupStyle {
  StringRef lineEnd = "\n";
  /// What stands before each line of markup after the first.
  StringRef margin;
  /// Whether the file's encoding has a character that is not ASCII. If not set, it has all.
  function_ref<bool(StringRef)> canEncode;
  /// What stands before each line of a text that has several: the indentation of a Markdown list.
  StringRef textMargin;
  /// The opener of the Markdown fence around the element, which no line may close.
  StringRef fence;
  bool oneLine = false;
};

/// Appends the element. What XML cannot hold is `not-representable`, and the text is then useless.
void writeMarkup(std::string &out, const Item &element, StringRef source, const MarkupStyle &style,
                 Diagnostics &diagnostics);

} // namespace dialc
