#include "Analysis/Facts/StepFacts.h"

#include "Analysis/Pass.h"
#include "Basic/Parallel.h"
#include "IR/Calls.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

bool isEmpty(const CommandFacts &facts) {
  return facts.faults.empty() && facts.unsafeSlots.empty() && !facts.destructive &&
         facts.variables.empty() && !facts.setsUnknownVariables && !facts.changesFiles &&
         !facts.interactive && !facts.failure && facts.parameters.empty() &&
         !facts.onlyChangesDirectory && !facts.readsUndefinedNames;
}

/// Starts to load the texts of the steps that follow, each in two rounds. Inlined for the reason
/// that `Item::prefetch` gives.
[[gnu::always_inline]] inline void prefetchTexts(const Graph &graph, NodeId step) {
  __builtin_prefetch(graph[NodeId(step.index + 4)].item);
  __builtin_prefetch(graph[NodeId(step.index + 4)].item + 1);
  for (const Item &piece : graph[NodeId(step.index + 2)].item->descendants().take_front()) {
    __builtin_prefetch(piece.text.begin());
    __builtin_prefetch(piece.text.end());
  }
}

void inspect(const PassContext &context, NodeId step, std::vector<StepFacts> &all) {
  const Node &node = context.graph[step];
  if (node.env == Env::Other) {
    if (isDestructiveCall(context.graph, step, context.options))
      all.push_back({{.destructive = Range()}, step});
    return;
  }
  std::string buffer;
  StringRef text = textValue(*node.item, buffer);
  if (text.empty())
    return;
  if (CommandFacts facts = inspectCommand(node.env, text, slotsOf(context, step, text));
      !isEmpty(facts))
    all.push_back({std::move(facts), step});
}

} // namespace

SmallVector<Slot, 2> slotsOf(const PassContext &context, NodeId step, StringRef text) {
  SmallVector<Slot, 2> slots;
  if (!context.graph[step].mayHoldBraces)
    return slots;
  auto isSupplied = [&](StringRef path) {
    return context.options.suppliedKeys.contains(std::string_view(path)) ||
           context.options.suppliedKeys.contains(std::string_view(path.split('.').first));
  };
  for (const ValueReference &reference : context.values.referencesIn(step, text))
    if (!reference.mayBeText || isSupplied(reference.path))
      slots.push_back({reference.range, context.values.isNumber(reference)});
  return slots;
}

std::vector<StepFacts> inspectSteps(const PassContext &context) {
  const Graph &graph = context.graph;
  IdRange<Node> steps = graph.allSteps();
  Threads *threads = context.options.threadsFor(steps.size());
  if (threads && llvm::any_of(steps, [&](NodeId step) { return graph[step].mayHoldBraces; }))
    context.values.index();
  return collectInParallel<StepFacts>(
      steps.size(), threads, [&](size_t index, std::vector<StepFacts> &all) {
        NodeId step(steps.first + index);
        if (steps.size() > mostCachedNodes && step.index + 4 < steps.limit)
          prefetchTexts(graph, step);
        inspect(context, step, all);
      });
}

const StepFacts *factsOf(const PassContext &context, NodeId step) {
  auto found = llvm::partition_point(context.stepFacts,
                                     [&](const StepFacts &facts) { return facts.step < step; });
  return found != context.stepFacts.end() && found->step == step ? &*found : nullptr;
}

Diagnostic &reportFinding(const PassContext &context, Code code, NodeId step,
                          const Finding &finding) {
  return context
      .report(code, step, sourceRange(*context.graph[step].item, finding.range), finding.message)
      .withHelp(finding.help);
}

} // namespace dialc
