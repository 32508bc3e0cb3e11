#include "Analysis/Facts/Precedence.h"

#include "IR/Activation.h"

namespace dialc {
namespace {

uint64_t sizeOf(const Graph &graph) {
  return graph.nodes.size() + graph.observes.size() + graph.yields.size();
}

} // namespace

Precedence::Precedence(const Graph &graph) : graph(graph), budget(5'000'000 + 20 * sizeOf(graph)) {}

bool Precedence::precedes(NodeId earlier, NodeId later) {
  if (graph[earlier].scope != graph[later].scope)
    std::tie(earlier, later) = std::pair(graph.actOf(earlier), graph.actOf(later));
  return earlier != later && needs(
                                 later, [&](const Yield &yield) { return yield.node == earlier; },
                                 withoutNode[earlier]);
}

bool Precedence::precedes(ArrayRef<NodeId> earlier, function_ref<bool(const Yield &)> counts,
                          NodeId later) {
  auto needed = [&](const Yield &yield) {
    return std::ranges::binary_search(earlier, yield.node) && counts(yield);
  };
  return needs(later, needed, withoutNodes[{earlier.front(), earlier.size()}]);
}

bool Precedence::precedes(EventId earlier, NodeId later) {
  return graph[earlier].firedAtStart() ||
         needs(
             later, [&](const Yield &yield) { return yield.event == earlier; },
             withoutEvent[earlier]);
}

bool Precedence::mayLackEdges() {
  if (!hasStrayNames)
    hasStrayNames =
        llvm::any_of(graph.events, [](const Event &event) { return event.inStrayValue; });
  return *hasStrayNames;
}

bool Precedence::needs(NodeId node, function_ref<bool(const Yield &)> needed,
                       llvm::BitVector &startable) {
  if (!startable.empty())
    return !startable[node.index];
  if (graph[node].observes.empty())
    return false;
  constexpr size_t mostNeighbours = 8;
  for (const Observe &observe : graph.observesOf(node).take_front(mostNeighbours))
    if (ArrayRef<const Yield *> producers = graph.producersOf(observe.event);
        producers.size() == 1 && !graph[observe.event].firedAtStart() && needed(*producers.front()))
      return true;
  if (budget < sizeOf(graph))
    return true;
  budget -= sizeOf(graph);
  startable.resize(graph.nodes.size());
  auto admit = [&](NodeId each, size_t) {
    startable.set(each.index);
    return true;
  };
  activate(graph, admit, [&](const Yield &yield) { return canFire(yield) && !needed(yield); });
  return !startable[node.index];
}

} // namespace dialc
