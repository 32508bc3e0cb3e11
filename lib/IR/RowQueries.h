// A query whose names ask whether it finds anything, as `order:found order:not-found` do.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Whether the node is such a query. The names are its own, or those of a block with no other step.
bool needsRows(const Graph &graph, NodeId step);

/// Whether a failure name tells that nothing was found, as `not-found` and `missing` do.
bool saysNoRows(const Graph &graph, const Yield &yield);

} // namespace dialc
