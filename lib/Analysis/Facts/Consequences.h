// What an event can start with no further yes.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// For each event, a step or a block that the event can start, directly or through names that are
/// no yes; none if there is no such node.
Table<Event, NodeId> findStartedCommands(const Graph &graph);

} // namespace dialc
