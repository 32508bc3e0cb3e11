// analysis-limit
#include "Analysis/Pass.h"

namespace dialc {

void checkAnalysisLimit(const PassContext &context) {
  std::vector<NodeId> joins = context.liveness().undecided;
  if (joins.empty())
    return;
  llvm::sort(joins);
  Diagnostic &limit =
      context.diagnostics
          .report(Code::AnalysisLimit, context.graph.place(joins.front()),
                  "it is not known whether " + context.graph.describe(joins.front()) +
                      (joins.size() == 1 ? "" : " and " + countOf(joins.size() - 1, "other join")) +
                      " can start")
          .withHelp("the search ran out of budget; observe fewer names, or raise --join-budget");
  for (NodeId join : joins)
    limit.withNode(context.graph.fullId(join));
}

} // namespace dialc
