// invalid-value: each option of a choice needs a value of its own, and one must be enabled.
#include "Analysis/Pass.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {
namespace {

void checkChoice(const PassContext &context, NodeId ask) {
  const Graph &graph = context.graph;
  llvm::SmallDenseMap<StringRef, OptionId, 8> seen;
  auto rangeOf = [&](OptionId id) { return graph[id].item->find("value")->valueRange; };
  bool hasEnabled = false;
  for (OptionId id : graph[ask].options) {
    const Option &option = graph[id];
    hasEnabled |= option.enabled;
    if (OptionId first = seen.try_emplace(option.value, id).first->second; first != id)
      context
          .report(Code::InvalidValue, ask, rangeOf(id),
                  "two options have the value " + quote(option.value))
          .withNote(rangeOf(first), "this is the first")
          .withHelp("give each option a value of its own");
  }
  // An option that is misspelt, or has no value, is already a fault.
  auto isFaulty = [](const Item &child) {
    return child.tag == Tag::Unknown || (child.tag == Tag::Option && !child.find("value"));
  };
  const Item &item = *graph[ask].item;
  if (!hasEnabled && !item.boundsGuessed && llvm::none_of(item.children(), isFaulty))
    context.report(Code::InvalidValue, ask, graph.place(ask), "this choice has no enabled option")
        .withHelp(R"(add <dial-option value="…">…</dial-option>, or use another response-type)");
}

} // namespace

void checkChoiceOptions(const PassContext &context) {
  for (NodeId id : context.graph.outer().nodes)
    if (context.graph[id].askType == AskType::Choice)
      checkChoice(context, id);
}

} // namespace dialc
