// loop-runs-once
#include "Analysis/Pass.h"

namespace dialc {

void checkLoopRunsOnce(const PassContext &context) {
  const Graph &graph = context.graph;
  auto isLive = [&](NodeId node) { return context.liveness().live[node] != 0; };
  for (const Loop &loop : findLoops(graph, isLive, [](EventId) { return true; })) {
    std::vector<NodeId> once;
    llvm::copy_if(loop.members, std::back_inserter(once),
                  [&](NodeId member) { return graph[member].until == 0; });
    if (once.empty())
      continue;
    Diagnostic &warning = context.diagnostics.report(
        Code::LoopRunsOnce, loop.shortest.front().observe->range,
        "this loop stops early: " + graph.describe(once.front()) + " starts only once");
    for (const Wait &wait : ArrayRef<Wait>(loop.shortest).take_front(mostWaitsShown))
      warning.withNote(wait.producer->range, describe(graph, wait));
    for (NodeId member : loop.members)
      warning.withNode(graph.fullId(member));
    if (graph[once.front()].kind == Tag::Step)
      warning.withHelp(R"(steps cannot repeat: loop over their block, with until="runs >= N")");
    else
      warning.withHelp(R"(add until="runs >= N" to )" + graph.describe(once.front()) +
                       (once.size() == 1 ? "" : " and to every other act of the loop"));
  }
}

} // namespace dialc
