// ambiguous-outcome: several options of a choice would fire a name that reads as a yes.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Naming.h"
#include "IR/Words.h"

namespace dialc {
namespace {

void checkApprovalsOn(const PassContext &context, NodeId choice) {
  const Graph &graph = context.graph;
  auto isApproval = [&](StringRef word) {
    return classOfWord(word, context.options) == WordClass::Approval;
  };
  Names names = sharedNames(graph, choice);
  const auto *yes = llvm::find_if(names, [&](const Yield *name) {
    return name->when.side == Side::Positive && graph[name->event].isObserved() &&
           llvm::any_of(wordsOf(graph[name->event].name), isApproval) &&
           !context.observerUsesAnswer(*name);
  });
  if (yes == names.end())
    return;
  size_t firing = 0;
  const Option *meant = nullptr;
  const Option *doubtful = nullptr;
  for (OptionId id : graph[choice].options) {
    const Option &option = graph[id];
    if (!option.enabled || option.side != Side::Positive)
      continue;
    ++firing;
    meant = !meant || isApproval(option.value) ? &option : meant;
    doubtful = isApproval(option.value) ? doubtful : &option;
  }
  if (firing < 2 || !doubtful)
    return;
  Diagnostic &any = context
                        .report(Code::AmbiguousOutcome, choice, (*yes)->range,
                                quote(graph[(*yes)->event].name) + " would fire for " +
                                    countOf(firing, "option") + ", whichever is chosen")
                        .withSubject(graph[choice].item->range)
                        .withNote(doubtful->item->find("value")->valueRange,
                                  "choosing " + quote(doubtful->value) + " would fire it");
  suggestOptionName(any, context, **yes, meant->value, R"(; or ask with response-type="confirm")");
}

} // namespace

void checkApprovalsOnChoices(const PassContext &context) {
  for (NodeId node : context.graph.outer().nodes)
    if (context.graph[node].askType == AskType::Choice && !context.graph[node].hasMisplacedName)
      checkApprovalsOn(context, node);
}

} // namespace dialc
