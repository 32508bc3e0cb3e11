#include "IR/Mentions.h"

namespace dialc {

SmallVector<const Observe *, 4> observedNames(const Graph &graph, NodeId node) {
  SmallVector<const Observe *, 4> names;
  for (const Observe &observe : graph.observesOf(node))
    if (!graph[observe.event].isEither)
      names.push_back(&observe);
  for (const Alternative &alternative : graph.alternativesOf(node))
    names.push_back(&alternative);
  return names;
}

SmallVector<EventId, 2> observedEvents(const Graph &graph, NodeId node) {
  SmallVector<EventId, 2> events;
  for (const Observe &observe : graph.observesOf(node))
    events.push_back(observe.event);
  std::sort(events.begin(), events.end());
  return events;
}

SmallVector<const Yield *, 4> writtenYields(const Graph &graph, NodeId node) {
  SmallVector<const Yield *, 4> names;
  for (const Yield &yield : graph.yieldsOf(node))
    if (!yield.implicit)
      names.push_back(&yield);
  if (!graph[node].options.empty())
    llvm::stable_sort(
        names, [](const Yield *a, const Yield *b) { return a->range.begin < b->range.begin; });
  return names;
}

std::vector<Range> mentionsOf(const Graph &graph, EventId event) {
  std::vector<Range> ranges;
  for (const Yield *yield : graph.producersOf(event)) {
    if (yield->implicit)
      continue;
    ranges.push_back(yield->range);
    for (const Item &child : graph[yield->node].item->children())
      if (child.tag == Tag::Yield && child.value("name") == graph[event].name)
        ranges.push_back(child.find("name")->valueRange);
  }
  for (NodeId observer : graph.observersOf(event))
    for (const Observe &observe : graph.observesOf(observer))
      if (observe.event == event)
        ranges.push_back(observe.range);
  if (graph[event].isAlternative)
    for (const Alternative &alternative : graph.alternatives)
      if (alternative.event == event)
        ranges.push_back(alternative.range);
  llvm::sort(ranges, [](Range a, Range b) { return a.begin < b.begin; });
  return ranges;
}

} // namespace dialc
