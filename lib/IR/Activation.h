// The activation rule, with every possible outcome taken at once.
#pragma once

#include "IR/Outcomes.h"

namespace dialc {

/// Offers each node to `admit(node, round)` once all that it observes has fired, in rounds from 0.
/// An admitted node fires each yield for which `usable(yield)` holds. Steps are treated as if their
/// block had started. Returns which events fired.
template <typename Admit, typename Usable>
Table<Event, uint8_t> activate(const Graph &graph, Admit admit, Usable usable) {
  Table<Event, uint8_t> fired(graph.events.size());
  Table<Node, uint32_t> missing(graph.nodes.size());
  SmallVector<NodeId, 32> queue;
  queue.reserve(graph.nodes.size());
  auto fire = [&](EventId event) {
    if (!std::exchange(fired[event], true))
      for (NodeId observer : graph.observersOf(event))
        if (--missing[observer] == 0)
          queue.push_back(observer);
  };

  for (NodeId node : graph.allNodes()) {
    missing[node] = graph[node].observes.size();
    if (missing[node] == 0)
      queue.push_back(node);
  }
  for (EventId event : graph.allEvents())
    if (graph[event].firedAtStart())
      fire(event);
  for (size_t next = 0, round = 0; next < queue.size(); ++round)
    for (size_t roundEnd = queue.size(); next < roundEnd; ++next)
      if (NodeId node = queue[next]; admit(node, round))
        for (const Yield &yield : graph.yieldsOf(node))
          if (usable(yield))
            fire(yield.event);
  return fired;
}

/// The earliest round in which each node could start in its scope, ignoring exclusion; 0 for a
/// node that never could.
inline Table<Node, uint32_t> stagesOf(const Graph &graph) {
  Table<Node, uint32_t> stages(graph.nodes.size());
  auto record = [&](NodeId node, size_t round) {
    stages[node] = round;
    return true;
  };
  activate(graph, record, canFire);
  return stages;
}

} // namespace dialc
