// Finds the loops in a part of the graph.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// One step of a loop: `node` observes an event that `producer` fires.
struct Wait {
  NodeId node;
  const Observe *observe;
  const Yield *producer;
};

/// A strongly connected component.
struct Loop {
  /// The members are in rising order.
  std::vector<NodeId> members;
  /// The shortest way from the first member back to itself.
  std::vector<Wait> shortest;
};

/// The loops among the nodes that `hasNode` accepts, through the events that `hasEvent` accepts.
std::vector<Loop> findLoops(const Graph &graph, function_ref<bool(NodeId)> hasNode,
                            function_ref<bool(EventId)> hasEvent);

/// The most steps of a loop that a diagnostic shows.
constexpr size_t mostWaitsShown = 20;

/// "block 'a' waits for 'x', which inform 'b' yields"
std::string describe(const Graph &graph, const Wait &wait);

} // namespace dialc
