// unconfirmed-destructive; and bad-command, for a change of every row that has its yes.
#include "Analysis/Pass.h"
#include "IR/Calls.h"
#include "IR/Consent.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId step, Range inText) {
  const Graph &graph = context.graph;
  NodeId block = graph.blockOf(step);
  const Item &item = *graph[step].item;
  const Attribute *action = callOf(graph, step) ? item.find("action") : nullptr;
  std::string command =
      action ? action->value.str() : textValue(item).substr(inText.begin, inText.size());
  Range range = action ? action->valueRange : sourceRange(item, inText);
  Diagnostic &warning =
      context.report(Code::UnconfirmedDestructive, step, range,
                     quote(excerpt(command, 60)) + " can run with nobody having said yes");
  if (context.isWuce()) {
    warning.withHelp("WUCE cannot ask; convert the flow to DIAL and put a confirm before it");
    return;
  }
  ArrayRef<Observe> observes = graph.observesOf(block);
  warning
      .withNote(observes.empty() ? graph.place(block) : observes.front().range,
                graph.describe(block) + (observes.empty()
                                             ? " starts at once"
                                             : " waits for this, which can fire without a yes"))
      .withHelp(
          R"(let the block observe a name that only the yes of a <dial-ask response-type="confirm"> fires)");
}

} // namespace

void checkUnconfirmedDestructive(const PassContext &context) {
  const Graph &graph = context.graph;
  if (llvm::none_of(context.stepFacts(), [](const StepFacts &facts) { return facts.destructive; }))
    return;
  // A confirmation that a misspelt attribute holds is one fault already.
  if (llvm::any_of(graph.yields, [&](const Yield &yield) {
        return graph[yield.event].inStrayValue && isConsent(graph, yield);
      }))
    return;
  Liveness unasked = findLiveness(graph, context.options, [&](const Yield &yield) {
    return canFire(yield) && !isConsent(graph, yield);
  });
  for (const StepFacts &facts : context.stepFacts())
    if (NodeId block = graph.blockOf(facts.step);
        facts.destructive && unasked.live[block] && unasked.live[facts.step])
      report(context, facts.step, *facts.destructive);
    else if (facts.everyRow)
      reportFinding(context, Code::BadCommand, facts.step, *facts.everyRow).severity =
          Severity::Warning;
}

} // namespace dialc
