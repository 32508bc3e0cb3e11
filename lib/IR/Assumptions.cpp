#include "IR/Assumptions.h"

#include "IR/Either.h"
#include "IR/NameList.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {

void assumeFired(Graph &graph, ArrayRef<StrayValue> strayValues) {
  if (strayValues.empty())
    return;
  llvm::DenseMap<StringRef, bool> mayBeYielded;
  for (const StrayValue &value : strayValues)
    for (const ListedName &name : splitNames(value.text))
      mayBeYielded[name.text] |= !value.observes;
  for (Event &event : graph.events) {
    auto found = mayBeYielded.find(event.name);
    // A misspelt option holds only the value, without `choice:`.
    if (StringRef value = event.name; found == mayBeYielded.end() && value.consume_front("choice:"))
      found = mayBeYielded.find(value);
    event.inStrayValue = found != mayBeYielded.end();
    event.assumed |= event.inStrayValue && (found->second || event.producers.empty());
  }
  markEitherEventsFiredAtStart(graph);
}

void assumeRestOfTurn(Graph &graph, Speller &speller) {
  auto yielded = [&](size_t index) { return graph[graph.yields[index].event].name; };
  for (EventId id : graph.outer().events)
    if (Event &event = graph.events[id];
        event.producers.empty() && !event.assumed && !event.isEither)
      event.assumed = speller.nearest(event.name, graph.yields.size(), yielded).empty();
  markEitherEventsFiredAtStart(graph);
}

} // namespace dialc
