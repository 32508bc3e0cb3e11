// ambiguous-outcome: the first name reads against its place, as in `abort continue`.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Naming.h"
#include "IR/Words.h"

namespace dialc {
namespace {

/// Which of the two the fix takes the first name for. "Abort it?" has `abort` as its yes, and
/// `api:down api:up` fails first.
bool isFirstNegative(const Node &node, const Yield &first, const Yield &last) {
  return node.isCommand()
             ? first.wordClass == WordClass::Contrary && last.wordClass != WordClass::Contrary
             : isAffirmative(last.wordClass);
}

void report(const PassContext &context, NodeId id) {
  const Graph &graph = context.graph;
  const Node &node = graph[id];
  Names shared = sharedNames(graph, id);
  const Yield &first = graph.yieldsOf(id).front();
  const Yield &last = shared.empty() ? first : *shared.back();
  StringRef name = graph[first.event].name;
  std::string subject =
      name.contains(':') && first.basis != Basis::FirstWord ? subjectOf(name) + ":" : "";
  Diagnostic &misplaced =
      context
          .report(Code::AmbiguousOutcome, first.node, first.range,
                  quote(name) + (node.isCommand()
                                     ? " stands first, like a success, but reads as a failure"
                                     : " stands first, like a yes, but reads as a no"))
          .withSubject(node.item->range)
          .withHelp(Twine("name the ") + (node.isCommand() ? "outcomes" : "answers") +
                    ", not their effects: yield=\"" + subject + wordFor(node, Side::Positive) +
                    " " + subject + wordFor(node, Side::Negative) + "\", and observe those names");
  // In `keep delete` only the prose tells the yes, and a wrong fix would run the command on a no.
  if (!node.isCommand() && &last != &first && isUndecided(last.wordClass) &&
      context.commandStartedBy(last))
    return;
  bool isNegative = isFirstNegative(node, first, last);
  if (!isNegative || first.basis != Basis::LastWord)
    spellOutSide(misplaced, context, first, isNegative ? Side::Negative : Side::Positive);
  if ((shared.size() == 2 || isNegative) && &last != &first && last.basis != Basis::LastWord)
    spellOutSide(misplaced, context, last, isNegative ? Side::Positive : Side::Negative);
}

} // namespace

void checkMisplacedNames(const PassContext &context) {
  const Graph &graph = context.graph;
  auto isObserved = [&](const Yield &yield) { return graph[yield.event].isObserved(); };
  for (NodeId node : graph.allNodes())
    if (graph[node].hasMisplacedName &&
        (graph[node].isQuestion() || llvm::any_of(graph.yieldsOf(node), isObserved)))
      report(context, node);
}

} // namespace dialc
