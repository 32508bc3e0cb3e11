// ambiguous-outcome: any text that is typed would fire a name that reads as a yes.
#include "Analysis/Pass.h"
#include "IR/Naming.h"
#include "IR/Words.h"

namespace dialc {
namespace {

/// An approval word reads as a yes. So does `ship` in `ship hold`, if the ask names no type.
bool actsAsYes(const PassContext &context, const Yield &name, ArrayRef<const Yield *> names) {
  bool hasType = context.graph[name.node].item->find("response-type") != nullptr;
  if (name.wordClass == WordClass::Approval)
    return !hasType || context.commandStartedBy(name) ||
           names.back()->wordClass == WordClass::Refusal ||
           names.front()->wordClass == WordClass::Refusal;
  return !hasType && names.size() == 2 && name.basis == Basis::Default &&
         names.back()->when.side == Side::Negative && context.commandStartedBy(name) &&
         !endsInListed(context.graph[name.event].name, WordList::Result);
}

void report(const PassContext &context, const Yield &name) {
  const Item &ask = *context.graph[name.node].item;
  const Attribute *type = ask.find("response-type");
  Range afterName(ask.nameRange().end, ask.nameRange().end);
  context
      .report(Code::AmbiguousOutcome, name.node, name.range,
              "any text would fire " + quote(context.graph[name.event].name) + ", even \"no\"")
      .withSubject(ask.range)
      .withHelp(R"(for a yes or no, use response-type="confirm"; for text, yield a name such )"
                "as 'answered'")
      .withFix(Safety::Guess, type ? type->valueRange : afterName,
               type ? "confirm" : R"( response-type="confirm")");
}

} // namespace

void checkApprovalsOnText(const PassContext &context) {
  const Graph &graph = context.graph;
  for (NodeId ask : graph.outer().nodes) {
    if (graph[ask].askType != AskType::Text || graph[ask].hasMisplacedName)
      continue;
    Names names = sharedNames(graph, ask);
    const auto *yes = llvm::find_if(names, [&](const Yield *name) {
      return actsAsYes(context, *name, names) && !context.observerUsesAnswer(*name);
    });
    if (yes != names.end())
      report(context, **yes);
  }
}

} // namespace dialc
