#include "IR/Repeats.h"

namespace dialc {

Repeats findRepeats(const Graph &graph) {
  Repeats repeats{Table<Node, uint8_t>(graph.nodes.size()),
                  Table<Event, uint8_t>(graph.events.size())};
  SmallVector<EventId> pending;
  auto mark = [&](EventId event) {
    if (!std::exchange(repeats.events[event], true))
      pending.push_back(event);
  };
  for (EventId event : graph.outer().events) {
    ArrayRef<const Yield *> producers = graph.producersOf(event);
    // The host may fire its own events any number of times.
    if (graph[event].external ||
        (!producers.empty() &&
         (graph[event].assumed || producers.front()->node != producers.back()->node)))
      mark(event);
  }
  while (!pending.empty())
    for (NodeId observer : graph.observersOf(pending.pop_back_val()))
      if (graph[observer].until > 1 && !std::exchange(repeats.nodes[observer], true))
        for (const Yield &yield : graph.yieldsOf(observer))
          mark(yield.event);
  return repeats;
}

} // namespace dialc
