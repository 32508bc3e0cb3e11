// The invariants of the IR.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// What lowering guarantees for any tree, with or without errors: scopes part the nodes and the
/// events between them; no name leaves its scope; the lists of producers and observers mirror the
/// nodes' own, in order; an option's yields follow the shared ones; and each `a|b` fires with each
/// of its alternatives. Gives the first of these that does not hold, or an empty string.
std::string verify(const Graph &graph);

} // namespace dialc
