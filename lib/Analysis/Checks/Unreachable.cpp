// unreachable
#include "Analysis/Checks/EventFixes.h"
#include "Basic/Scan.h"
#include "IR/Consent.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

Diagnostic &reportDead(const PassContext &context, const Cause &cause, Range range,
                       const std::string &reason) {
  return context.diagnostics.report(Code::Unreachable, range,
                                    describeLoss(context.graph, cause) + reason);
}

/// `unconfirmed` is near to `confirmed`, and no misspelling of it.
bool differByPrefix(StringRef a, StringRef b) {
  a = a.substr(a.rfind(':') + 1);
  b = b.substr(b.rfind(':') + 1);
  if (a.size() < b.size())
    std::swap(a, b);
  return a.size() >= b.size() + 2 && endsWithAnyCase(a, b);
}

/// The nearest name that another node of the scope can fire.
const Yield *nearestYield(const PassContext &context, NodeId node, StringRef name) {
  const Graph &graph = context.graph;
  IdRange<Node> nodes = graph[graph[node].scope].nodes;
  ArrayRef<Yield> yields(graph.yieldsOf(NodeId(nodes.first)).begin(),
                         graph.yieldsOf(NodeId(nodes.limit - 1)).end());
  auto candidate = [&](const Yield &yield) {
    return yield.node != node && canFire(yield) && !graph[yield.event].isEither &&
                   !(yield.implicit && llvm::any_of(graph[yield.event].name, isBlank))
               ? graph[yield.event].name
               : StringRef();
  };
  StringRef near = context.speller.nearest(name, yields.size(),
                                           [&](size_t index) { return candidate(yields[index]); });
  if (near.empty() || differByPrefix(name, near))
    return nullptr;
  return llvm::find_if(yields, [&](const Yield &yield) { return candidate(yield) == near; });
}

Diagnostic &reportUnyielded(const PassContext &context, const Cause &cause) {
  const Graph &graph = context.graph;
  NodeId node = cause.node;
  const Observe &observe = *cause.observe;
  StringRef name = graph[observe.event].name;
  Diagnostic &dead = reportDead(context, cause, observe.range, "nothing yields " + quote(name));
  for (OptionId option : startsWith(name, "choice:")
                             ? IdRange<Option>(0, std::min<size_t>(graph.options.size(), 256))
                             : IdRange<Option>())
    if (StringRef value = graph[option].value;
        value.contains(' ') && value.split(' ').first == name.split(':').second)
      return dead
          .withNote(graph[option].item->find("value")->valueRange,
                    "a name cannot hold the space in this value")
          .withHelp("give the option a value such as " + quote(replaceAll(value, " ", "-")) +
                    ", and observe that after 'choice:'");
  // Without its `!`, the name would mean the opposite.
  const Yield *near = startsWith(name, "!") ? nullptr : nearestYield(context, node, name);
  if (near) {
    StringRef meant = graph[near->event].name;
    dead.withNote(near->range, graph.describe(near->node) + " yields " + quote(meant))
        .withFix(Safety::Guess, observe.range, meant);
  }
  if (hasAnyOf<'&', '(', ')'>(name) || std::string_view(name).contains("\u00A0") ||
      name.equals_insensitive("or") || name.equals_insensitive("and"))
    return dead.withHelp("write 'a b', with a plain space, to wait for both names, and 'a|b' to "
                         "wait for either");
  if (startsWith(name, "!"))
    return dead.withHelp("nothing can wait for a name not to fire: yield a name for the no or the "
                         "failure, such as 'declined' or 'failed', and observe that");
  if (near)
    return dead.withHelp("did you mean " + quote(graph[near->event].name) + "?");
  if (graph[node].kind == Tag::Step && llvm::is_contained(context.options.externals, name))
    return dead.withHelp("the host's events do not reach steps: move the name to the observe of " +
                         graph.describe(graph.blockOf(node)));
  return dead.withHelp(
      "add it to the yield of what should come first, or remove it; if the host fires it, " +
      Twine(graph[node].kind == Tag::Step && !context.isWuce() ? "observe it on the block and "
                                                               : "") +
      "pass --external " + shorten(name, 80));
}

Diagnostic &reportImpossible(const PassContext &context, const Cause &cause) {
  const Graph &graph = context.graph;
  const Observe &observe = *cause.observe;
  const Yield &yield = *graph.producersOf(observe.event).front();
  std::string ask = graph.describe(yield.node);
  Diagnostic &dead = reportDead(context, cause, observe.range,
                                "no outcome fires " + quote(graph[observe.event].name));
  if (yield.when.option)
    return dead.withNote(graph[yield.when.option].item->nameRange(), "its option is disabled")
        .withHelp("enable the option, or remove what waits for it");
  if (yield.wordClass == WordClass::Timeout)
    return dead.withNote(yield.range, "it is a timeout name, and " + ask + " has no timeout")
        .withHelp("add timeout=\"SECONDS\" to " + ask);
  return dead.withNote(yield.range, "every enabled option of " + ask + " is a refusal")
      .withHelp("add an option that is no refusal, or observe choice:VALUE");
}

/// Whether a command observes both the yes and the no of one question. With `a|b` it would run on
/// the no.
bool joinsYesAndNo(const Graph &graph, NodeId node, const Clash &clash) {
  auto isObserved = [&](const Yield *yield) {
    return std::ranges::binary_search(graph.observersOf(yield->event), node);
  };
  return graph[node].isCommand() && isYes(graph, *clash.first) != isYes(graph, *clash.second) &&
         isObserved(clash.first) && isObserved(clash.second);
}

Diagnostic &reportClash(const PassContext &context, const Cause &cause) {
  const Graph &graph = context.graph;
  ArrayRef<Observe> observes = graph.observesOf(cause.node);
  Diagnostic &dead =
      reportDead(context, cause, {observes.front().range.begin, observes.back().range.end},
                 "its names never all fire in one run");
  const Clash &clash = context.liveness().clashes.at(cause.node);
  if (joinsYesAndNo(graph, cause.node, clash))
    dead.withHelp("observe waits for all of its names; keep only the yes, or the command would "
                  "have to run after a no too");
  else
    suggestEither(dead, context, cause.node, "observe waits for all of its names");
  for (const Yield *yield : {clash.first, clash.second})
    dead.withNote(yield->range, Twine(yield == clash.first ? "it depends on " : "and on ") +
                                    quote(graph[yield->event].name) + ", which fires when " +
                                    graph.describe(yield->node) + " " +
                                    describeCondition(graph, *yield));
  return dead;
}

} // namespace

void checkUnreachable(const PassContext &context) {
  const Graph &graph = context.graph;
  // Past this limit the graph lacks yields, so a node may only seem dead.
  if (graph.eitherYieldCount > maxEitherYields)
    return;
  for (const Cause &cause : context.causes()) {
    if (cause.kind == Cause::Kind::Clash)
      addDeadNodes(reportClash(context, cause), graph, cause);
    else if (cause.kind == Cause::Kind::Unfired)
      addDeadNodes(graph[cause.observe->event].producers.empty() ? reportUnyielded(context, cause)
                                                                 : reportImpossible(context, cause),
                   graph, cause);
  }
}

} // namespace dialc
