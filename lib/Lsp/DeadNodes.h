// The nodes that an editor fades.
#pragma once

#include "Lsp/Snapshot.h"

namespace dialc::lsp {

struct DeadNode {
  Range range;
  std::string message;
};

/// The nodes that never start, but not in an envelope whose author has turned those diagnostics
/// off. The steps of a dead block are not listed apart. Stops after `limit`.
std::vector<DeadNode> findDeadNodes(const Snapshot &snapshot, size_t limit);

} // namespace dialc::lsp
