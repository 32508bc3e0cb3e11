// The fences and quotations of a Markdown file, as CommonMark has them.
#pragma once

#include "Basic/Source.h"

#include <string>
#include <vector>

namespace dialc {

struct MarkdownBlock {
  /// Whole lines.
  Range range;
  /// For a fence: its opening backticks or tildes, what follows them, and the lines inside it.
  StringRef fence;
  std::string info;
  Range content;
};

/// In the order of the text. A fence inside a quotation is only part of that quotation.
std::vector<MarkdownBlock> findFencesAndQuotations(StringRef markdown);

} // namespace dialc
