// empty-step
#include "Analysis/Pass.h"

namespace dialc {

void checkEmptySteps(const PassContext &context) {
  const Graph &graph = context.graph;
  auto isContent = [](const Item &child) {
    return isElement(child.tag) || (isText(child.tag) && !child.isBlank);
  };
  for (NodeId step : graph.allSteps()) {
    const Item &item = *graph[step].item;
    if (llvm::none_of(item.children(), isContent) && item.value("action").empty() &&
        !item.boundsGuessed)
      context
          .report(Code::EmptyStep, step, graph.place(step), graph.describe(step) + " does nothing")
          .withHelp("write its command between <step> and </step>, or remove it");
  }
}

} // namespace dialc
