#include "IR/Assumptions.h"

#include "Basic/Text.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {

void assumeFired(Graph &graph, ArrayRef<StringRef> strayValues) {
  if (strayValues.empty())
    return;
  llvm::DenseSet<StringRef> names;
  for (StringRef value : strayValues)
    forEachWord(value, [&](StringRef name) { names.insert(name); });
  for (Event &event : graph.events) {
    // The value of a misspelt option, too.
    StringRef value = event.name;
    event.assumed = names.contains(event.name) || (value.consume_front("choice:") && names.contains(value));
  }
}

void assumeRestOfTurn(Graph &graph, Speller &speller) {
  auto yielded = [&](size_t index) { return graph[graph.yields[index].event].name; };
  for (EventId id : graph.outer().events)
    if (Event &event = graph.events[id]; event.producers.empty() && !event.assumed)
      event.assumed = speller.nearest(event.name, graph.yields.size(), yielded).empty();
}

} // namespace dialc
