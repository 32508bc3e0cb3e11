// shared-answer, across the rounds of a loop. An event stays fired, so an act that another name
// starts later would go on using an earlier round's yes, even after a no.

#include "Analysis/Pass.h"
#include "IR/Consent.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId act, const Yield &yes, const Observe &other) {
  const Graph &graph = context.graph;
  std::string name = quote(graph[other.event].name);
  context
      .report(Code::SharedAnswer, act, other.range,
              name + " would start " + graph.describe(act) +
                  " on an earlier round's yes, even after a no")
      .withNote(yes.range, "once " + graph.describe(yes.node) + " has fired this, it stays fired")
      .withHelp("remove " + name + " from this observe, and let the question observe it");
}

} // namespace

void checkStaleAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  if (llvm::none_of(graph.nodes,
                    [](const Node &node) { return node.until > 1 && node.isQuestion(); }))
    return;
  const Repeats &repeats = context.repeats();
  std::map<EventId, const Yield *> yeses;
  for (const Yield &yield : graph.yields)
    if (repeats.nodes[yield.node] && isYes(graph, yield))
      yeses.try_emplace(yield.event, &yield);

  for (NodeId act : graph.outer().nodes) {
    ArrayRef<Observe> observes = graph.observesOf(act);
    const Observe *first =
        llvm::find_if(observes, [&](const Observe &each) { return yeses.contains(each.event); });
    if (first == observes.end())
      continue;
    const Yield &yes = *yeses[first->event];
    const Observe *other = llvm::find_if(observes, [&](const Observe &each) {
      if (&each == first)
        return false;
      if (repeats.nodes[act] && repeats.events[each.event])
        return true;
      // A command may also start late for the first time, unless the question waits as long.
      return graph[act].isCommand() && !context.precedence.precedes(each.event, yes.node);
    });
    if (other != observes.end())
      report(context, act, yes, *other);
  }
}

} // namespace dialc
