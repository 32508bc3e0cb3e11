#include "Analysis/Facts/StepFacts.h"

#include "Analysis/Pass.h"
#include "IR/Calls.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

bool isText(const Facts &context, const ValueReference &reference) {
  ArrayRef<NodeId> sources = context.values.sourcesOf(reference);
  return reference.members.empty() && !sources.empty() && llvm::all_of(sources, [&](NodeId id) {
           const Node &source = context.graph[id];
           return source.askType == AskType::Text || source.env == Env::Shell ||
                  source.env == Env::Python;
         });
}

/// The places in the step's textValue that values will fill.
SmallVector<Slot, 2> slotsOf(const Facts &context, NodeId step, StringRef text) {
  SmallVector<Slot, 2> slots;
  if (!context.graph[step].mayHoldBraces)
    return slots;
  for (const ValueReference &reference :
       context.values.referencesIn(step, *context.graph[step].item, text))
    if (!reference.mayBeText || isSupplied(context.options, reference.path))
      slots.push_back(
          {reference.range, context.values.isNumber(reference), isText(context, reference)});
  return slots;
}

void inspect(const Facts &context, NodeId step, std::vector<StepFacts> &all) {
  const Node &node = context.graph[step];
  if (node.env == Env::Other) {
    if (isDestructiveCall(context.graph, step, context.options))
      all.push_back({{.destructive = Range()}, step});
    return;
  }
  std::string buffer;
  StringRef text = textValue(*node.item, buffer);
  if (!text.empty())
    all.push_back({inspectCommand(node.env, text, slotsOf(context, step, text)), step});
}

} // namespace

std::vector<StepFacts> inspectSteps(const Facts &context) {
  std::vector<StepFacts> all;
  for (NodeId step : context.graph.allSteps())
    inspect(context, step, all);
  return all;
}

const StepFacts *factsOf(const Facts &context, NodeId step) {
  auto found = llvm::partition_point(context.stepFacts(),
                                     [&](const StepFacts &facts) { return facts.step < step; });
  return found != context.stepFacts().end() && found->step == step ? &*found : nullptr;
}

Diagnostic &reportFinding(const PassContext &context, Code code, NodeId step,
                          const Finding &finding) {
  return context
      .report(code, step, sourceRange(*context.graph[step].item, finding.range), finding.message)
      .withHelp(finding.help);
}

} // namespace dialc
