// ignored-answer
#include "Analysis/Pass.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {

void checkIgnoredAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  auto startsAtOnce = [&](NodeId node) {
    return llvm::all_of(graph.observesOf(node),
                        [&](const Observe &observe) { return graph[observe.event].external; });
  };
  NodeId block;
  for (const Scope &scope : llvm::drop_begin(graph.scopes))
    if (!block && startsAtOnce(scope.block))
      block = scope.block;
  if (!block)
    return;

  // A step that tries to observe the answer is already a scope leak.
  llvm::DenseSet<StringRef> leaked;
  for (const Cause &cause : context.causes)
    if (cause.kind == Cause::Kind::Leak)
      leaked.insert(graph[cause.observe->event].name);
  auto isYes = [](const Yield &yield) { return yield.when.side == Side::Positive; };
  auto isAwaited = [&](const Yield &yield) {
    const Event &event = graph[yield.event];
    return isYes(yield) &&
           (!event.observers.empty() || event.strayed || leaked.contains(event.name));
  };

  for (NodeId ask : graph.outer().nodes) {
    ArrayRef<Yield> yields = graph.yieldsOf(ask);
    if (graph[ask].askType != AskType::Confirm || !startsAtOnce(ask) ||
        llvm::any_of(yields, isAwaited))
      continue;
    const Yield *yes = llvm::find_if(yields, isYes);
    context
        .report(Code::IgnoredAnswer, ask, graph.place(ask),
                "nothing waits for a yes to this question")
        .withNote(graph.place(block),
                  graph.describe(block) + " starts at once, whatever the answer")
        .withHelp(
            yes == yields.end()
                ? R"(add yield="confirmed cancelled" here, and observe="confirmed" to the block)"
                : "add " + quote(graph[yes->event].name) + " to the block's observe");
  }
}

} // namespace dialc
