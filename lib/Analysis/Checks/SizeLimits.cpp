// limit: a turn whose plan would be far larger than the turn itself.
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// The plan lists a choice's shared names once for each option, so its size is their product.
void checkPlanSize(const PassContext &context, NodeId ask) {
  constexpr size_t mostGrowth = 100;
  const Graph &graph = context.graph;
  size_t sharedBytes = 0;
  for (const Yield &yield : graph.yieldsOf(ask))
    sharedBytes += yield.when.option ? 0 : graph[yield.event].name.size() + 1;
  if (sharedBytes * graph[ask].options.size() > mostGrowth * graph[ask].item->range.size())
    context
        .report(Code::Limit, ask, graph.place(ask),
                "this choice's names, repeated for each of its " +
                    countOf(graph[ask].options.size(), "option") + ", are more than " +
                    Twine(mostGrowth) + " times its own size")
        .withHelp("yield one name, and let an act that observes it yield the others");
}

} // namespace

void checkSizeLimits(const PassContext &context) {
  const Graph &graph = context.graph;
  for (NodeId node : graph.outer().nodes)
    if (graph[node].askType == AskType::Choice)
      checkPlanSize(context, node);
  if (graph.eitherYieldCount > maxEitherYields)
    context.diagnostics
        .report(Code::Limit, graph.alternatives.back().range,
                "the 'a|b' names of this turn have more than " + Twine(maxEitherYields) +
                    " ways to fire")
        .withHelp("let fewer nodes yield the names that stand in an 'a|b'");
}

} // namespace dialc
