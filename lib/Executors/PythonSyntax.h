// Asks Python about the syntax of a block's steps, so that a block with a fault runs no part.
#pragma once

#include "Executors/Executors.h"
#include "Executors/ScratchFolder.h"

namespace dialc {

struct SyntaxFault {
  NodeId step;
  std::string message;
};

/// Runs none of the steps. If Python cannot be asked, that shows when a step starts.
std::optional<SyntaxFault> findSyntaxFault(const Session &session, ArrayRef<NodeId> steps,
                                           const ExecutorOptions &options, ScratchFolder &scratch);

} // namespace dialc
