// unused-answer
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// Whether it takes the answer itself to know what was said. A choice with one way to go along says
/// all by its outcome, and so does one whose options something tells apart.
bool asksForValue(const Graph &graph, NodeId ask) {
  const Node &node = graph[ask];
  if (node.askType != AskType::Choice)
    return node.askType == AskType::Text || node.askType == AskType::Number;
  auto isTaken = [&](OptionId id) { return graph[id].enabled && graph[id].side == Side::Positive; };
  return llvm::count_if(node.options, isTaken) > 1 &&
         llvm::none_of(graph.yieldsOf(ask), [&](const Yield &yield) {
           return yield.when.option && graph[yield.event].isObserved();
         });
}

} // namespace

void checkUnusedAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  // Steps are in scopes of their own, so an envelope with one scope has no block.
  if (graph.scopes.size() == 1)
    return;
  Table<Event, NodeId> waitingBlocks(graph.events.size());
  for (const Scope &scope : llvm::reverse(llvm::drop_begin(graph.scopes)))
    if (context.liveness().live[scope.block])
      for (const Observe &observe : graph.observesOf(scope.block))
        waitingBlocks[observe.event] = scope.block;
  for (NodeId ask : graph.outer().nodes) {
    ArrayRef<Yield> yields = graph.yieldsOf(ask);
    const Yield *answered = llvm::find_if(yields, [&](const Yield &yield) {
      return yield.when == Condition() && waitingBlocks[yield.event];
    });
    if (answered == yields.end() || !asksForValue(graph, ask) || context.isAnswerUsed(ask))
      continue;
    NodeId block = waitingBlocks[answered->event];
    std::string id = graph[ask].id().empty() ? "ID" : shorten(graph[ask].id(), 80);
    context
        .report(Code::UnusedAnswer, ask, graph.place(ask),
                "nothing uses the answer to this question")
        .withNode(graph.fullId(block))
        .withNote(graph.place(block),
                  graph.describe(block) + " waits for it, and then does the same whatever it is")
        .withHelp(Twine(graph[ask].id().empty() ? "give the ask an id, and " : "") + "write {{" +
                  id + ".value}} where the answer belongs" +
                  (graph[ask].askType == AskType::Choice
                       ? ", or let each block observe choice:VALUE"
                       : R"(; for a yes or no, use response-type="confirm")"));
  }
}

} // namespace dialc
