// joined-failures

#include "Analysis/Checks/EventFixes.h"
#include "IR/Either.h"

namespace dialc {

void checkJoinedFailures(const PassContext &context) {
  const Graph &graph = context.graph;
  Table<Event, uint8_t> negative;
  for (NodeId node : graph.allNodes()) {
    // A join that never starts waits for nothing.
    if (graph[node].observes.size() < 2 || !context.liveness().live[node])
      continue;
    if (negative.empty())
      negative = findNegativeEvents(graph);
    if (!listsOnlyNegativeNames(graph, node, negative))
      continue;
    ArrayRef<Observe> observes = graph.observesOf(node);
    Diagnostic &joined = context.report(
        Code::JoinedFailures, node, {observes.front().range.begin, observes.back().range.end},
        graph.describe(node) + " starts only if all of these go wrong, not if one does");
    suggestEither(joined, context, node, "if that is meant, join the names with '+'");
  }
}

} // namespace dialc
