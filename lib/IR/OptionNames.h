// Which of a choice's names belong to which option. Both functions are for a node that is being
// lowered, whose yields are the last of the graph.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Gives each option its side, and each written name its option, if it has one.
void assignNamesToOptions(Graph &graph, NodeId choice, const Options &options);

/// Adds each option's `choice:V`, and puts the yields in the order that `Node::yields` promises.
void addOptionEvents(Graph &graph, NodeId choice, function_ref<EventId(StringRef)> intern);

} // namespace dialc
