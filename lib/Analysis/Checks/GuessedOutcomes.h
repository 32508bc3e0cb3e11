// What the passes for ambiguous-outcome share.
#pragma once

#include "IR/Graph.h"

namespace dialc {

using Names = SmallVector<const Yield *, 4>;

/// A node's written names that belong to no option, timeout names aside.
Names sharedNames(const Graph &graph, NodeId node);

/// Whether the first name reads as a no or a failure, and the others do not say that it is one or
/// that it is not: `abort continue`, `api:down api:up`.
bool hasUnsettledFirstName(const Graph &graph, ArrayRef<const Yield *> names);

} // namespace dialc
