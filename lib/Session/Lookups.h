// A query whose names ask whether it finds anything, as `order:found order:not-found` do.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Whether the step is such a query, and its output has no rows. The names are its own, or those of
/// a block that has no other step.
bool isEmptyLookup(const Graph &graph, NodeId step, StringRef output);

} // namespace dialc
