// The `choice:V` events of a choice's options.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Adds each option's `choice:V`, and puts the yields in the order that `Node::yields` promises.
/// The choice is being lowered, so its yields are the last of the graph.
void addOptionEvents(Graph &graph, NodeId choice, function_ref<EventId(StringRef)> intern);

} // namespace dialc
