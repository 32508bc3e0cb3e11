// Where the names of events are written.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// The names in a node's `observe`, with each `a|b` as its alternatives.
SmallVector<const Observe *, 4> observedNames(const Graph &graph, NodeId node);

/// The events that a node waits for, in rising order: the same for nodes that start together.
SmallVector<EventId, 2> observedEvents(const Graph &graph, NodeId node);

/// The names in a node's `yield`, in the order in which they are written.
SmallVector<const Yield *, 4> writtenYields(const Graph &graph, NodeId node);

/// Each place of the event's name in a `yield`, an `observe` or a `dial-yield`, in the order of the
/// source. An option's own `choice:V` has no place in a `yield`.
std::vector<Range> mentionsOf(const Graph &graph, EventId event);

} // namespace dialc
