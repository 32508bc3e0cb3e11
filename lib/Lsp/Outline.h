// The acts of a document, as a tree.
#pragma once

#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct OutlineEntry {
  Tag tag;
  std::string name;
  std::string detail;
  Range range;
  /// Within `range`.
  Range selection;
  std::vector<OutlineEntry> children;
};

/// Each act, with a block's steps and a choice's options below it. A flow has only its steps.
std::vector<OutlineEntry> outline(const Snapshot &snapshot);

} // namespace dialc::lsp
