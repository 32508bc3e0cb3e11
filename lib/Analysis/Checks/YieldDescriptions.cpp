// Each `dial-yield` describes one of its act's yields, once.
#include "Analysis/Pass.h"
#include "IR/NameList.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {
namespace {

void checkAct(const PassContext &context, NodeId act) {
  const Item &item = *context.graph[act].item;
  SmallVector<StringRef> names;
  llvm::SmallDenseMap<StringRef, const Attribute *> descriptions;
  for (const ListedName &name : splitNames(item.value("yield"))) {
    names.push_back(name.text);
    descriptions[name.text] = nullptr;
  }

  for (const Item &child : item.children()) {
    const Attribute *name = child.tag == Tag::Yield ? child.find("name") : nullptr;
    if (!name)
      continue;
    auto entry = descriptions.find(name->value);
    if (entry == descriptions.end()) {
      StringRef near = context.speller.nearest(name->value, names);
      context
          .report(Code::InvalidValue, act, name->valueRange,
                  context.graph.describe(act) + " does not yield " + quote(name->value))
          .withHelp(near.empty() ? "add the name to the act's yield, or remove this description"
                                 : "did you mean " + quote(near) + "?");
    } else if (entry->second) {
      context
          .report(Code::InvalidValue, act, name->valueRange,
                  quote(name->value) + " is already described")
          .withNote(entry->second->valueRange, "here")
          .withHelp("merge the two descriptions");
    } else {
      entry->second = name;
    }
  }
}

} // namespace

void checkYieldDescriptions(const PassContext &context) {
  for (NodeId act : context.graph.outer().nodes)
    if (const Node &node = context.graph[act]; node.holds(Tag::Yield) && !node.item->boundsGuessed)
      checkAct(context, act);
}

} // namespace dialc
