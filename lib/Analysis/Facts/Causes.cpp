#include "Analysis/Facts/Causes.h"

#include "Basic/Text.h"
#include "IR/Mentions.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {
namespace {

/// The first yield of each name, in any scope.
using FirstYields = llvm::DenseMap<StringRef, const Yield *>;

FirstYields findFirstYields(const Graph &graph) {
  FirstYields first;
  for (const Yield &yield : graph.yields)
    first.try_emplace(graph[yield.event].name, &yield);
  return first;
}

std::optional<Cause> ownFault(const Graph &graph, const Liveness &liveness, NodeId node,
                              const FirstYields &firstYields,
                              const Table<Event, uint8_t> &unfired) {
  if (liveness.clashes.contains(node))
    return Cause{Cause::Kind::Clash, node};
  Cause fault{Cause::Kind::Unfired, node};
  SmallVector<const Observe *, 4> names;
  for (const Observe *name : observedNames(graph, node)) {
    const Observe &observe = *name;
    if (!unfired[observe.event])
      continue;
    names.push_back(&observe);
    const Event &event = graph[observe.event];
    const Yield *elsewhere = event.producers.empty() ? firstYields.lookup(event.name) : nullptr;
    if (!fault.observe || (elsewhere && !fault.elsewhere))
      std::tie(fault.observe, fault.elsewhere) = std::pair(&observe, elsewhere);
  }
  if (!fault.observe)
    return std::nullopt;
  fault.kind = fault.elsewhere ? Cause::Kind::Leak : Cause::Kind::Unfired;
  std::remove_copy(names.begin(), names.end(), std::back_inserter(fault.alsoUnfired),
                   fault.observe);
  return fault;
}

} // namespace

bool nothingFires(const Graph &graph, EventId event) {
  return !graph[event].firedAtStart() &&
         llvm::none_of(graph.producersOf(event),
                       [](const Yield *yield) { return canFire(*yield); });
}

std::vector<Cause> findCauses(const Graph &graph, const Liveness &liveness) {
  std::vector<Cause> causes;
  if (liveness.deadCount == 0 && graph.alternatives.empty())
    return causes;

  Table<Node, Id<Cause>> causeOf(graph.nodes.size());
  SmallVector<NodeId, 32> queue;
  causes.reserve(std::min<size_t>(liveness.deadCount, 8));
  auto blame = [&](NodeId node, Id<Cause> cause) {
    if (causeOf[node])
      return;
    causeOf[node] = cause;
    queue.push_back(node);
  };

  FirstYields firstYields = findFirstYields(graph);
  Table<Event, uint8_t> unfired(graph.events.size());
  for (EventId event : graph.allEvents())
    unfired[event] = nothingFires(graph, event);
  auto isDead = [&](NodeId node) { return !liveness.live[node]; };
  for (NodeId node : graph.allNodes())
    if (auto fault = isDead(node) || graph[node].hasOperator
                         ? ownFault(graph, liveness, node, firstYields, unfired)
                         : std::nullopt) {
      if (isDead(node))
        blame(node, Id<Cause>(causes.size()));
      causes.push_back(std::move(*fault));
    }
  for (Loop &loop :
       findLoops(graph, isDead, [&](EventId event) { return !liveness.fires[event]; })) {
    for (NodeId member : loop.members)
      blame(member, Id<Cause>(causes.size()));
    NodeId first = loop.members.front();
    causes.push_back({.kind = Cause::Kind::Cycle, .node = first, .loop = std::move(loop)});
  }

  // The search is breadth first from all causes at once, so that the nearest gets each node.
  Table<Event, uint8_t> passed = liveness.fires;
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (size_t next = 0; next < queue.size(); ++next)
    for (const Yield &yield : graph.yieldsOf(queue[next]))
      if (canFire(yield) && !std::exchange(passed[yield.event], true))
        for (NodeId observer : graph.observersOf(yield.event))
          blame(observer, causeOf[yield.node]);
  for (NodeId node : graph.allNodes())
    if (causeOf[node])
      causes[causeOf[node].index].dead.push_back(node);
  return causes;
}

std::string describeLoss(const Graph &graph, const Cause &cause) {
  return graph.describe(cause.node) +
         (cause.dead.empty() ? " never starts on this name: " : " never starts: ");
}

void addDeadNodes(Diagnostic &diagnostic, const Graph &graph, const Cause &cause) {
  for (const Observe *observe :
       ArrayRef<const Observe *>(cause.alsoUnfired).take_front(mostWaitsShown))
    diagnostic.withNote(observe->range, "nothing in its scope can fire " +
                                            quote(graph[observe->event].name) + " either");
  NodeId firstFollower;
  size_t followers = 0;
  for (NodeId node : cause.dead) {
    diagnostic.withNode(graph.fullId(node));
    if (node != cause.node && !std::ranges::binary_search(cause.loop.members, node) &&
        followers++ == 0)
      firstFollower = node;
  }
  if (followers > 0)
    diagnostic.withNote(graph.place(firstFollower),
                        "as a result, " + graph.describe(firstFollower) +
                            (followers == 1 ? " never starts either"
                                            : " and " + countOf(followers - 1, "other node") +
                                                  " never start either"));
}

} // namespace dialc
