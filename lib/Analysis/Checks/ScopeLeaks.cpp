// scope-leak
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// How to wait for `block` in place of the step's `yield`, from the outer scope.
struct Substitute {
  /// Empty if the block has no such name yet.
  StringRef existing;
  std::string name;
  std::string preparation;
};

Substitute substituteFor(const Graph &graph, NodeId block, const Yield &yield) {
  // A block with thousands of names would make every leak from it slow.
  for (const Yield &own : graph.yieldsOf(block).take_front(64))
    if (own.when.side == yield.when.side && !own.implicit)
      return {graph[own.event].name, graph[own.event].name.str()};
  StringRef id = graph[block].id();
  std::string name = (id.empty() || id.contains(' ') ? "block" : id).str() +
                     (yield.when.side == Side::Positive ? ":done" : ":failed");
  return {{}, name, "add " + quote(name) + " to the yield of " + graph.describe(block) + ", and "};
}

void report(const PassContext &context, const Cause &cause) {
  const Graph &graph = context.graph;
  const Yield &yield = *cause.elsewhere;
  std::string name = quote(graph[yield.event].name);
  NodeId ownBlock = graph.blockOf(cause.node);
  NodeId otherBlock = graph.blockOf(yield.node);

  Diagnostic &leak =
      context.diagnostics
          .report(Code::ScopeLeak, cause.observe->range,
                  describeLoss(graph, cause) + name + " fires only " +
                      (otherBlock ? "inside " + graph.describe(otherBlock) : "outside its block"))
          .withSubject(graph[yield.node].item->range)
          .withNote(yield.range, graph.describe(yield.node) + " yields it here");
  if (otherBlock && otherBlock == cause.node) {
    leak.withHelp("a block cannot wait for its own step: move " + name +
                  " to the observe of the steps that need it");
  } else if (yield.node == ownBlock) {
    leak.withHelp("a block yields only after its last step: observe a name that another step "
                  "yields, or move this step to a block that observes " +
                  name);
  } else if (!otherBlock) {
    leak.withHelp("move " + name + " to the observe of " + graph.describe(ownBlock));
  } else {
    Substitute substitute = substituteFor(graph, otherBlock, yield);
    if (ownBlock) {
      leak.withHelp(substitute.preparation + "let " + graph.describe(ownBlock) + " observe " +
                    quote(substitute.name) + " instead; or put both steps in one block");
    } else {
      leak.withHelp(substitute.preparation + "observe " + quote(substitute.name) + " instead" +
                    (substitute.existing.empty() ? "" : ", which the block itself yields"));
      if (!substitute.existing.empty())
        leak.withFix(Safety::Guess, cause.observe->range, substitute.existing);
    }
  }
  addDeadNodes(leak, graph, cause);
}

} // namespace

void checkScopeLeaks(const PassContext &context) {
  for (const Cause &cause : context.causes())
    if (cause.kind == Cause::Kind::Leak)
      report(context, cause);
}

} // namespace dialc
