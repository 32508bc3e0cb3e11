// ambiguous-outcome: a guess never starts a command.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Either.h"
#include "IR/Naming.h"

namespace dialc {
namespace {

void report(const PassContext &context, const Yield &yield, NodeId command) {
  const Graph &graph = context.graph;
  Diagnostic &guess =
      context
          .report(Code::AmbiguousOutcome, yield.node, yield.range,
                  "only " + describeGuess(yield) + " suggests that " +
                      quote(graph[yield.event].name) + " fires when " + graph.describe(yield.node) +
                      " " + describeCondition(graph, yield))
          .withSubject(graph[yield.node].item->range)
          .withNote(graph.place(command), graph.describe(command) + " would start on that guess");
  if (OptionId option = yield.when.option)
    suggestOptionName(guess, context, yield, graph[option].value, ", or observe choice:VALUE");
  else
    suggestSides(guess, context, yield);
}

} // namespace

void checkGuessedCommands(const PassContext &context) {
  const Graph &graph = context.graph;
  for (const Yield &name : graph.yields) {
    if (!name.isGuess || name.implicit || !canFire(name) || graph[name.node].hasMisplacedName)
      continue;
    for (const Yield &yield : withEitherYields(graph, name))
      if (NodeId command = yield.isGuess ? context.commandStartedBy(yield.event) : NodeId()) {
        report(context, name, command);
        break;
      }
  }
}

} // namespace dialc
