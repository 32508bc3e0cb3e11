// Asks Python about the syntax of a block's steps, so that a block with a fault runs no part.
#pragma once

#include "Executors/Executors.h"
#include "Executors/ScratchFolder.h"

namespace dialc {

/// One text for each script, which is empty unless it is the first with a fault. Runs none of them.
/// If Python cannot be asked, that shows when a step starts.
std::vector<std::string> findSyntaxFaults(ArrayRef<Script> scripts, ScratchFolder &scratch);

} // namespace dialc
