// What the thing under the cursor means.
#pragma once

#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct Hover {
  Range range;
  /// Plain text, since much of it is the user's own.
  std::string text;
};

std::optional<Hover> hover(const Snapshot &snapshot, size_t offset);

/// When the yield fires: "when ask 'go' is answered yes".
std::string describeTrigger(const Graph &graph, const Yield &yield);

} // namespace dialc::lsp
