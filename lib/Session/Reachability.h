// What a node's events can start, directly or through other nodes.
#pragma once

#include "IR/Graph.h"

#include <set>

namespace dialc {

/// Follows each event once over all of its searches, so that many searches for one goal are linear.
class Reachability {
public:
  explicit Reachability(const Graph &graph) : graph(graph) {}

  /// Whether a chain of yields that `follows` accepts leads from `start` to a goal. After a true
  /// result, the object is spent.
  bool reaches(NodeId start, function_ref<bool(const Yield &)> follows,
               function_ref<bool(NodeId)> isGoal);

private:
  const Graph &graph;
  std::set<EventId> followed;
};

} // namespace dialc
