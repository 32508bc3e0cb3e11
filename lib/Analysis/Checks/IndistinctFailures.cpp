// ambiguous-outcome: a failure fires every failure name, so none can say what it was that failed.
#include "Analysis/Checks/EventFixes.h"
#include "IR/Naming.h"
#include "IR/Words.h"

namespace dialc {
namespace {

void reportFailures(const PassContext &context, const Yield &name, const Yield &other,
                    NodeId observer) {
  const Graph &graph = context.graph;
  StringRef kept = graph[name.event].name;
  Diagnostic &both = context
                         .report(Code::AmbiguousOutcome, name.node, name.range,
                                 quote(kept) + " and " + quote(graph[other.event].name) +
                                     " read as two failures, but any failure of " +
                                     graph.describe(name.node) + " fires both")
                         .withSubject(graph[name.node].item->range)
                         .withNote(graph.place(observer),
                                   graph.describe(observer) + " observes only " + quote(kept))
                         .withHelp(Twine("give each job a ") +
                                   (graph[name.node].kind == Tag::Step ? "step" : "block") +
                                   " of its own; if both should fire, keep one name");
  renameEvent(both, context, other, kept);
}

void checkCommand(const PassContext &context, NodeId node) {
  const Graph &graph = context.graph;
  // A longer list would take quadratic time.
  constexpr size_t mostCompared = 8;
  Names all = sharedNames(graph, node);
  ArrayRef<const Yield *> names = ArrayRef<const Yield *>(all).take_front(mostCompared);
  auto shareJob = [&](const Yield *a, const Yield *b) {
    return shareStem(graph[a->event].name, graph[b->event].name);
  };
  // In `db:done db:failed web:done web:failed`, each failure is that of a job with a success name.
  auto hasJob = [&](const Yield *failure) {
    return llvm::any_of(names, [&](const Yield *name) {
      return name->when.side == Side::Positive && shareJob(name, failure);
    });
  };
  for (const Yield *name : names)
    for (const Yield *other : names)
      if (name != other && name->when.side == Side::Negative && other->when.side == Side::Negative)
        if (NodeId observer = context.observerWithout(*name, *other);
            observer && (context.observerWithout(*other, *name) ||
                         (!shareJob(name, other) && hasJob(name) && hasJob(other))))
          return reportFailures(context, *name, *other, observer);
}

} // namespace

void checkIndistinctFailures(const PassContext &context) {
  for (NodeId node : context.graph.allNodes())
    if (context.graph[node].isCommand() && context.graph[node].yields.size() > 2 &&
        !context.graph[node].hasMisplacedName)
      checkCommand(context, node);
}

} // namespace dialc
