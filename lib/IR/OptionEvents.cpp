#include "IR/OptionEvents.h"

#include "IR/Outcomes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"

namespace dialc {

void addOptionEvents(Graph &graph, NodeId id, function_ref<EventId(StringRef)> intern) {
  const Node &choice = graph[id];
  bool hasPositiveOption = false;
  llvm::SmallDenseSet<uint32_t, 16> ownEvents;
  SmallVector<Yield, 8> belonging;
  for (OptionId optionId : choice.options) {
    const Option &option = graph[optionId];
    hasPositiveOption |= option.enabled && option.side == Side::Positive;
    EventId event =
        intern(llvm::SmallString<64>({"choice:", option.value}).str().copy(graph.arena));
    if (ownEvents.insert(event.index).second)
      belonging.push_back({.event = event,
                           .node = id,
                           .range = option.item->find("value")->valueRange,
                           .when = conditionOf(graph, optionId),
                           .basis = Basis::OptionValue,
                           .implicit = true});
  }

  auto shared = graph.yields.begin() + choice.yields.first;
  for (Yield yield : llvm::make_range(shared, graph.yields.end())) {
    if (yield.when.side == Side::Positive && !hasPositiveOption)
      yield.when.side = Side::Never;
    if (ownEvents.contains(yield.event.index))
      continue;
    if (yield.when.option)
      belonging.push_back(yield);
    else
      *shared++ = yield;
  }
  graph.yields.erase(shared, graph.yields.end());
  auto byOption = [](const Yield &a, const Yield &b) { return a.when.option < b.when.option; };
  if (!llvm::is_sorted(belonging, byOption))
    llvm::stable_sort(belonging, byOption);
  graph.yields.insert(graph.yields.end(), belonging.begin(), belonging.end());
}

} // namespace dialc
