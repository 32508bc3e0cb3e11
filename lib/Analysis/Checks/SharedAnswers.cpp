// shared-answer: something other than its own question can fire the name of a yes.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Consent.h"

#include <set>

namespace dialc {
namespace {

class SharingCheck {
public:
  explicit SharingCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(EventId event) {
    if (checkAsks(event))
      return;
    ArrayRef<const Yield *> producers = graph.producersOf(event);
    for (const Yield *yes : producers) {
      if (!isYes(graph, *yes) || !context.liveness().live[yes->node] ||
          !context.commandStartedBy(*yes))
        continue;
      const auto *other = llvm::find_if(
          producers, [&](const Yield *each) { return each->node != yes->node && canFire(*each); });
      if ((other != producers.end() || graph[event].external) && firesAfterNo(*yes))
        return reportCommand(*yes, other == producers.end() ? nullptr : *other);
    }
  }

private:
  /// Two confirms or choices, or one and the host, may not share a yes, whatever observes it.
  bool checkAsks(EventId event) {
    const Yield *first = nullptr;
    bool shared = false;
    for (const Yield *yield : graph.producersOf(event)) {
      if (!isYes(graph, *yield) || hasOneOutcome(graph[yield->node]) ||
          graph[yield->node].kind != Tag::Ask)
        continue;
      if (first ? first->node != yield->node : graph[event].external) {
        shared = true;
        if (reported.insert(yield->node).second)
          reportAsks(*yield, first);
      }
      first = first ? first : yield;
    }
    return shared;
  }

  /// Whether the name can fire in a run in which its question is asked, and gets another answer.
  bool firesAfterNo(const Yield &yes) const {
    auto usable = [&](const Yield &yield) {
      return canFire(yield) && !(yield.node == yes.node && implies(yield.when, yes.when));
    };
    return context.repeats().nodes[yes.node] ||
           context.runs.canStartWith(yes.node, Observe{yes.event}, usable) !=
               JoinSearch::Verdict::Dead;
  }

  Diagnostic &report(const Yield &yes, const Twine &problem) const {
    return context.report(Code::SharedAnswer, yes.node,
                          yes.implicit ? graph.place(yes.node) : yes.range,
                          quote(graph[yes.event].name) + problem);
  }

  std::string ownName(const Yield &yes) const {
    StringRef name = graph[yes.event].name;
    StringRef id = graph[yes.node].id();
    return ((id.empty() ? "second" : id) + ":" + name.substr(name.rfind(':') + 1)).str();
  }

  void reportAsks(const Yield &later, const Yield *earlier) const {
    Diagnostic &shared = report(later, earlier ? " also fires on an answer to another question"
                                               : " also comes from the host, without an answer");
    if (earlier)
      shared.withNote(earlier->range, "it fires when " + graph.describe(earlier->node) + " " +
                                          describeCondition(graph, *earlier));
    for (NodeId observer : graph.observersOf(later.event).take_front())
      shared.withNote(graph.place(observer), graph.describe(observer) + " would start on either");
    shared.withHelp("let this question yield a name of its own, such as " + quote(ownName(later)) +
                    ", and observe that; to start on either yes, observe " +
                    quote(graph[later.event].name.str() + "|" + ownName(later)));
  }

  void reportCommand(const Yield &yes, const Yield *other) const {
    NodeId command = context.commandStartedBy(yes);
    Diagnostic &shared = report(yes, " can fire although this question is not answered that way");
    if (other)
      shared.withNote(other->range, graph.describe(other->node) + " yields it too");
    shared.withNote(graph.place(command), graph.describe(command) + " would then start after a no")
        .withHelp("give the yes a name of its own, such as " + quote(ownName(yes)) +
                  ", and observe that; if either should start it, observe " +
                  quote(graph[yes.event].name.str() + "|" + ownName(yes)));
    // If the command runs before the question is asked, as in "Again?", both must be meant.
    if (other)
      separateYes(shared, context, yes, ownName(yes),
                  /*keepOthers=*/context.precedence.precedes(command, yes.node));
  }

  const PassContext &context;
  const Graph &graph;
  std::set<NodeId> reported;
};

} // namespace

void checkSharedAnswers(const PassContext &context) {
  SharingCheck sharing(context);
  for (EventId id : context.graph.outer().events)
    if (const Event &event = context.graph[id];
        event.isObserved() && !event.isEither && event.producers.size() + event.external > 1)
      sharing.check(id);
}

} // namespace dialc
