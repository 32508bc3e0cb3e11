// Decides which outcome fires each name: by its words first, and then by its place in the list.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Sets the conditions of a node that is being lowered, whose yields are the last of the graph.
/// Adds the `choice:V` of each option, through `intern`.
void assignConditions(Graph &graph, NodeId node, const Options &options,
                      function_ref<EventId(StringRef)> intern);

} // namespace dialc
