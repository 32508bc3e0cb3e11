#include "Analysis/Checks/ValueFaults.h"

#include "Analysis/Checks/EventFixes.h"

namespace dialc {
namespace {

using Kind = ValueReference::Kind;

/// Whether the node has a value whenever it fires this name. A dismissed ask has none.
bool comesWithValue(const Graph &graph, const Yield &yield) {
  const Node &node = graph[yield.node];
  if (node.askType == AskType::Confirm && yield.when.side == Side::Negative)
    return !timeoutOutcome(graph, yield.node).fires(yield.when) || !node.hasTimeout;
  return yield.when.side == Side::Positive || yield.when.option;
}

/// Ready declares resolve before anything else starts, so one comes first if all that it waits for
/// has fired, or will be fired by other such declares.
bool resolvesFirst(const PassContext &context, NodeId declare, NodeId act, size_t &stepsLeft) {
  const Graph &graph = context.graph;
  if (declare == act || (graph[act].kind == Tag::Declare && declare > act))
    return false;
  // Past the budget the value counts as ready, so that nothing is reported on a guess.
  if (stepsLeft == 0)
    return true;
  --stepsLeft;
  return llvm::all_of(graph.observesOf(declare), [&](const Observe &observe) {
    ArrayRef<const Yield *> producers = graph.producersOf(observe.event);
    return context.precedence.precedes(observe.event, act) ||
           (!producers.empty() && graph[producers.front()->node].kind == Tag::Declare &&
            resolvesFirst(context, producers.front()->node, act, stepsLeft));
  });
}

bool isReady(const PassContext &context, NodeId user, const ValueReference &reference,
             ArrayRef<NodeId> sources) {
  const Graph &graph = context.graph;
  if (reference.kind == Kind::Output)
    return context.precedence.precedes(reference.node, user);
  NodeId act = graph.actOf(user);
  // An ask may show the value that its key has from an earlier turn.
  if (reference.kind == Kind::Key && std::ranges::binary_search(sources, act))
    return true;
  size_t stepsLeft = 64;
  for (NodeId source : sources.take_front(stepsLeft))
    if (graph[source].kind == Tag::Declare && resolvesFirst(context, source, act, stepsLeft))
      return true;
  return context.precedence.precedes(
      sources, [&](const Yield &yield) { return comesWithValue(graph, yield); }, act);
}

} // namespace

void checkValueIsReady(const PassContext &context, NodeId user, const ValueReference &reference,
                       function_ref<Range()> place) {
  const Graph &graph = context.graph;
  ArrayRef<NodeId> sources = context.values.sourcesOf(reference);
  if (sources.empty())
    return;
  auto isLive = [&](NodeId node) {
    return context.liveness().live[node] && context.liveness().live[graph.actOf(node)];
  };
  // A dead node, or a misspelt `observe`, is one fault already.
  if (!isLive(user) || !isLive(sources.front()) || context.precedence.mayLackEdges() ||
      isReady(context, user, reference, sources))
    return;
  NodeId source = sources.front();
  Diagnostic &early =
      context
          .report(Code::ValueNotReady, user, place(),
                  graph.describe(user) + " can start before " + quote(reference.path) + " exists")
          .withNote(graph.place(source), graph.describe(source) + " gives that value");
  NodeId later = user;
  if (graph[source].scope != graph[user].scope)
    std::tie(source, later) = std::pair(graph.actOf(source), graph.actOf(user));
  if (source == later || context.precedence.precedes(later, source))
    early.withHelp("the value comes only after this has run; use it in a later act or step");
  else if (context.precedence.precedes(source, later))
    early.withHelp("there is no answer if " + graph.describe(source) +
                   " is dismissed or times out; wait for a name that only an answer fires, or "
                   "leave the value out");
  else
    suggestWaiting(early, context, later, source);
}

void reportMisspelt(const PassContext &context, NodeId user, Range place, const Twine &message,
                    StringRef meant, Safety safety) {
  context.report(Code::UnknownValue, user, place, message)
      .withHelp("write {{" + meant + "}}")
      .withFix(safety, place, "{{" + meant + "}}");
}

void reportUnset(const PassContext &context, NodeId user, Range place, StringRef written,
                 StringRef key) {
  context.report(Code::UnknownValue, user, place, "nothing in this turn sets " + quote(written))
      .withHelp(
          "give an ask or a declare that context-key; or the host must supply it, as with --set " +
          shorten(key, 80) + "=VALUE")
      .severity = Severity::Warning;
}

} // namespace dialc
