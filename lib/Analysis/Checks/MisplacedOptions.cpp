// misplaced-element: an ask that is no choice has an option, which a schema cannot rule out.
#include "Analysis/Pass.h"

namespace dialc {

void checkMisplacedOptions(const PassContext &context) {
  for (NodeId id : context.graph.outer().nodes) {
    const Node &node = context.graph[id];
    if (node.askType == AskType::None || node.askType == AskType::Choice ||
        node.item->boundsGuessed)
      continue;
    for (const Item &child : node.item->children())
      if (child.tag == Tag::Option)
        context
            .report(Code::MisplacedElement, id, child.nameRange(),
                    "a " + nameOf(node.askType) + " ask has no options")
            .withNote(node.item->find("response-type")->valueRange, "its type is set here")
            .withHelp(R"(remove the option, or use response-type="choice")");
  }
}

} // namespace dialc
