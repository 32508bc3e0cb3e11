// shared-answer, across the rounds of a loop. An event stays fired, so an act that another name
// starts again would go on using the first round's yes, even after a no.
#include "Analysis/Pass.h"
#include "IR/Repeats.h"

namespace dialc {

void checkStaleAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  auto mayBeAskedAgain = [](const Node &node) {
    return node.until > 1 && node.askType == AskType::Confirm;
  };
  if (llvm::none_of(graph.nodes, mayBeAskedAgain))
    return;
  Repeats repeats = findRepeats(graph);
  std::map<EventId, const Yield *> yeses;
  for (const Yield &yield : graph.yields)
    if (mayBeAskedAgain(graph[yield.node]) && repeats.nodes[yield.node] &&
        yield.when.side == Side::Positive)
      yeses.try_emplace(yield.event, &yield);

  for (NodeId act : graph.outer().nodes) {
    ArrayRef<Observe> observes = graph.observesOf(act);
    const Observe *yes =
        llvm::find_if(observes, [&](const Observe &each) { return yeses.contains(each.event); });
    const Observe *other = llvm::find_if(
        observes, [&](const Observe &each) { return &each != yes && repeats.events[each.event]; });
    if (!repeats.nodes[act] || yes == observes.end() || other == observes.end())
      continue;
    const Yield &answer = *yeses[yes->event];
    std::string name = quote(graph[other->event].name);
    context
        .report(Code::SharedAnswer, act, other->range,
                name + " would start " + graph.describe(act) +
                    " again on an earlier round's yes, even after a no")
        .withNote(answer.range,
                  "once " + graph.describe(answer.node) + " has fired this, it stays fired")
        .withHelp("remove " + name + " from this observe, and let the question observe it");
  }
}

} // namespace dialc
