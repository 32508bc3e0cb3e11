#include "Analysis/Facts/Liveness.h"

#include "IR/Activation.h"

namespace dialc {

uint64_t joinBudgetFor(const Graph &graph, const Options &options) {
  constexpr uint64_t allowance = 5'000'000;
  constexpr uint64_t perEdge = 50;
  return options.joinBudget.value_or(allowance +
                                     perEdge * (graph.observes.size() + graph.yields.size()));
}

Liveness findLiveness(const Graph &graph, const Options &options,
                      function_ref<bool(const Yield &)> usable) {
  Liveness result;
  result.live.resize(graph.nodes.size());
  result.deadCount = graph.nodes.size();
  std::optional<bool> searchIsNeeded;
  std::unique_ptr<JoinSearch> search;
  auto canStart = [&](NodeId node) {
    if (graph[node].observes.size() < 2)
      return true;
    if (!searchIsNeeded) {
      searchIsNeeded = JoinSearch::isNeeded(graph);
      if (*searchIsNeeded)
        search = std::make_unique<JoinSearch>(graph, usable, joinBudgetFor(graph, options));
    }
    JoinSearch::Verdict verdict = search ? search->decide(node) : JoinSearch::Verdict::Live;
    if (verdict == JoinSearch::Verdict::OutOfBudget)
      result.undecided.push_back(node);
    else if (verdict == JoinSearch::Verdict::Dead)
      result.clashes[node] = search->clash();
    return verdict != JoinSearch::Verdict::Dead;
  };
  auto admit = [&](NodeId node, size_t) {
    result.live[node] = canStart(node);
    result.deadCount -= result.live[node];
    return result.live[node];
  };
  result.fires = activate(graph, admit, usable);
  return result;
}

RunSearch::RunSearch(const Graph &graph, const Options &options)
    : graph(graph), budget(joinBudgetFor(graph, options)) {}

JoinSearch::Verdict RunSearch::canStartWith(NodeId node, ArrayRef<Observe> events,
                                            function_ref<bool(const Yield &)> usable) {
  SmallVector<Observe, 8> goals(events.begin(), events.end());
  llvm::append_range(goals, graph.observesOf(node));
  if (goals.empty())
    return JoinSearch::Verdict::Live;
  // Setting a search up takes a pass over the graph.
  budget -= std::min<uint64_t>(budget, graph.nodes.size() + graph.events.size());
  if (budget == 0)
    return JoinSearch::Verdict::OutOfBudget;
  JoinSearch search(graph, usable, budget);
  JoinSearch::Verdict verdict = search.fireAll(goals);
  budget -= std::min(budget, search.stepsTaken());
  return verdict;
}

} // namespace dialc
