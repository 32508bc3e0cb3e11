#include "Analysis/Facts/Consequences.h"

#include "IR/Consent.h"
#include "IR/Outcomes.h"

namespace dialc {

Table<Event, NodeId> findStartedCommands(const Graph &graph) {
  Table<Event, NodeId> consequences(graph.events.size());
  Table<Node, uint8_t> seen(graph.nodes.size());
  SmallVector<EventId, 32> queue;
  auto reach = [&](NodeId node, NodeId consequence) {
    if (std::exchange(seen[node], true))
      return;
    for (const Observe &observe : graph.observesOf(node))
      if (!consequences[observe.event]) {
        consequences[observe.event] = consequence;
        queue.push_back(observe.event);
      }
  };
  for (NodeId node : graph.allNodes())
    if (graph[node].isCommand())
      reach(node, node);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (size_t next = 0; next < queue.size(); ++next)
    for (const Yield *yield : graph.producersOf(queue[next]))
      if (canFire(*yield) && !isYes(graph, *yield))
        reach(yield->node, consequences[yield->event]);
  return consequences;
}

} // namespace dialc
