// ignored-answer: nothing waits for a confirm's yes, and a block can start without it.

#include "Analysis/Checks/EventFixes.h"
#include "IR/Consent.h"

#include <set>

namespace dialc {
namespace {

class IgnoredAnswerCheck {
public:
  explicit IgnoredAnswerCheck(const PassContext &context) : context(context), graph(context.graph) {
    for (const StepFacts &facts : context.stepFacts())
      if (facts.destructive)
        destructiveBlocks.insert(graph.blockOf(facts.step));
  }

  void check(NodeId ask) {
    if (llvm::any_of(graph.yieldsOf(ask), [&](const Yield &yield) { return isAwaitedYes(yield); }))
      return;
    if (NodeId block = findRegardlessBlock(ask))
      suggestWaiting(report(ask, block, " starts whatever the answer"), context, block, ask);
    else
      checkNo(ask);
  }

private:
  /// Trying every block for every confirm would be quadratic.
  static constexpr size_t mostTried = 64;

  bool isAwaitedYes(const Yield &yield) const {
    const Event &event = graph[yield.event];
    return isYes(graph, yield) && (event.isObserved() || event.inStrayValue);
  }

  /// A block after the confirm that needs no answer to any question, and can start while this one
  /// is asked. A block before it has its reasons: the question is then for the next turn.
  NodeId findRegardlessBlock(NodeId ask) {
    // An answer that the confirm itself waits for is no reason for the block to skip this one.
    auto usable = [&](const Yield &yield) {
      return canFire(yield) &&
             (!graph[yield.node].isQuestion() || context.precedence.precedes(yield.event, ask));
    };
    ArrayRef<Scope> scopes = ArrayRef<Scope>(graph.scopes).drop_front();
    const Scope *next =
        llvm::partition_point(scopes, [&](const Scope &scope) { return scope.block < ask; });
    for (const Scope &scope : scopes.drop_front(next - scopes.begin()).take_front(mostTried)) {
      ArrayRef<Observe> observes = graph.observesOf(scope.block);
      if (context.liveness().live[scope.block] && !waitsForAssumedEvent(scope.block) &&
          (observes.empty() ||
           context.runs.canStartWith(ask, observes, usable) == JoinSearch::Verdict::Live))
        return scope.block;
    }
    return {};
  }

  void checkNo(NodeId ask) const {
    for (const Yield &no : graph.yieldsOf(ask))
      for (NodeId block : graph.observersOf(no.event).take_front(mostTried))
        if (no.when.side == Side::Negative && destructiveBlocks.contains(block)) {
          report(ask, block, " destroys data, and starts on the no")
              .withHelp(
                  quote(graph[no.event].name) +
                  " fires on a no; let the block observe the yes, or ask the other way round");
          return;
        }
  }

  /// In a fragment of a turn, the rest of that turn may be what the block waits for.
  bool waitsForAssumedEvent(NodeId block) const {
    return llvm::any_of(graph.observesOf(block),
                        [&](const Observe &observe) { return graph[observe.event].assumed; });
  }

  Diagnostic &report(NodeId ask, NodeId block, StringRef what) const {
    return context
        .report(Code::IgnoredAnswer, ask, graph.place(ask),
                "nothing waits for a yes to this question")
        .withNode(graph.fullId(block))
        .withSubject(graph[block].item->range)
        .withNote(graph.place(block), graph.describe(block) + what);
  }

  const PassContext &context;
  const Graph &graph;
  std::set<NodeId> destructiveBlocks;
};

} // namespace

void checkIgnoredAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  if (graph.scopes.size() == 1)
    return;
  IgnoredAnswerCheck ignored(context);
  for (NodeId ask : graph.outer().nodes)
    if (graph[ask].askType == AskType::Confirm && context.liveness().live[ask])
      ignored.check(ask);
}

} // namespace dialc
