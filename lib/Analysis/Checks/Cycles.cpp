// cycle
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// A yield outside the loop that would start it, were its own node not dead.
const Yield *findEntry(const Graph &graph, const Loop &loop) {
  for (const Wait &wait : loop.shortest)
    for (const Yield *yield : graph.producersOf(wait.observe->event))
      if (canFire(*yield) && !std::ranges::binary_search(loop.members, yield->node))
        return yield;
  return nullptr;
}

} // namespace

void checkCycles(const PassContext &context) {
  const Graph &graph = context.graph;
  for (const Cause &cause : context.causes()) {
    if (cause.kind != Cause::Kind::Cycle)
      continue;
    const Loop &loop = cause.loop;
    const Wait &first = loop.shortest.front();
    Diagnostic &cycle = context.diagnostics.report(
        Code::Cycle, first.observe->range,
        graph.describe(cause.node) + " never starts: it waits for itself" +
            (loop.shortest.size() == 1
                 ? ""
                 : ", through " + countOf(loop.shortest.size() - 1, "other node")));
    for (const Wait &wait : ArrayRef<Wait>(loop.shortest).take_front(mostWaitsShown))
      cycle.withNote(wait.producer->range, describe(graph, wait));
    if (const Yield *entry = findEntry(graph, loop))
      cycle.withHelp(graph.describe(entry->node) + " would start the loop with " +
                     quote(graph[entry->event].name) + " but never starts itself: mend that first");
    else
      cycle.withHelp("something must go first: remove " + quote(graph[first.observe->event].name) +
                     " from this observe, or let a node outside the loop yield it too");
    addDeadNodes(cycle, graph, cause);
  }
}

} // namespace dialc
