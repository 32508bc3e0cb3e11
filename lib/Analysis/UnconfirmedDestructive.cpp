// unconfirmed-destructive
#include "Analysis/Pass.h"
#include "Commands/Command.h"
#include "IR/Consent.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

void report(const PassContext &context, NodeId block, NodeId step, StringRef command) {
  const Graph &graph = context.graph;
  Range range = textRange(*graph[step].item);
  if (size_t at = context.source.slice(range.begin, range.end).find(command); at != npos)
    range = {range.begin + at, range.begin + at + command.size()};
  Diagnostic &warning =
      context.report(Code::UnconfirmedDestructive, step, range,
                     quote(excerpt(command, 60)) + " can run with nobody having said yes");
  if (!context.wuceSteps.empty()) {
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
  if (graph.allSteps().empty())
    return;
  // A confirmation that a misspelt attribute holds is one fault already.
  if (llvm::any_of(graph.yields, [&](const Yield &yield) {
        return graph[yield.event].inStrayValue && isConsent(graph, yield);
      }))
    return;
  Liveness unasked = findLiveness(graph, context.options, [&](const Yield &yield) {
    return canFire(yield) && !isConsent(graph, yield);
  });
  std::string buffer;
  for (NodeId step : graph.allSteps()) {
    NodeId block = graph[graph[step].scope].block;
    const Item &item = *graph[step].item;
    if (!unasked.live[block] || !unasked.live[step])
      continue;
    StringRef text = textValue(item, buffer);
    if (auto found = inspectCommand(envNamed(valueOrDefault(item, "env")), text, {}).destructive)
      report(context, block, step, text.slice(found->begin, found->end));
  }
}

} // namespace dialc
