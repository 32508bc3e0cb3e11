// unreachable
#include "Analysis/Pass.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

Diagnostic &reportDead(const PassContext &context, NodeId node, Range range, const Twine &reason) {
  return context.diagnostics.report(Code::Unreachable, range,
                                    context.graph.describe(node) + " never starts: " + reason);
}

/// `unconfirmed` is near to `confirmed`, and no misspelling of it.
bool areOpposites(StringRef a, StringRef b) {
  a = a.substr(a.rfind(':') + 1);
  b = b.substr(b.rfind(':') + 1);
  if (a.size() < b.size())
    std::swap(a, b);
  return a.size() >= b.size() + 2 && a.endswith_insensitive(b);
}

/// The yields with a comma in them, by each name that their author meant to list.
using CommaLists = std::map<std::pair<ScopeId, StringRef>, const Yield *>;

CommaLists findCommaLists(const Graph &graph) {
  CommaLists lists;
  for (const Yield &yield : graph.yields)
    if (StringRef name = graph[yield.event].name; name.contains(',') && !yield.implicit)
      for (StringRef part : llvm::split(name, ','))
        lists.try_emplace({graph[yield.node].scope, part}, &yield);
  return lists;
}

/// The nearest name that another node of the scope can fire.
const Yield *nearestYield(const PassContext &context, NodeId node, StringRef name) {
  const Graph &graph = context.graph;
  IdRange<Node> nodes = graph[graph[node].scope].nodes;
  ArrayRef<Yield> yields(graph.yieldsOf(NodeId(nodes.first)).begin(),
                         graph.yieldsOf(NodeId(nodes.limit - 1)).end());
  auto candidate = [&](const Yield &yield) {
    return yield.node != node && canFire(yield) &&
                   !(yield.implicit && llvm::any_of(graph[yield.event].name, isBlank))
               ? graph[yield.event].name
               : StringRef();
  };
  StringRef near = context.speller.nearest(name, yields.size(),
                                           [&](size_t index) { return candidate(yields[index]); });
  if (near.empty() || areOpposites(name, near))
    return nullptr;
  return llvm::find_if(yields, [&](const Yield &yield) { return candidate(yield) == near; });
}

Diagnostic &reportUnyielded(const PassContext &context, NodeId node, const Observe &observe,
                            const CommaLists &commaLists) {
  const Graph &graph = context.graph;
  StringRef name = graph[observe.event].name;
  Diagnostic &dead = reportDead(context, node, observe.range, "nothing yields " + quote(name));
  if (auto list = commaLists.find({graph[node].scope, name}); list != commaLists.end()) {
    StringRef written = graph[list->second->event].name;
    return dead.withNote(list->second->range, "this is one name, comma and all")
        .withHelp("names are separated by spaces: remove the comma from the yield")
        .withFix(Safety::Guess, list->second->range, trimBlanks(replaceAll(written, ",", " ")));
  }
  for (OptionId option : name.startswith("choice:")
                             ? IdRange<Option>(0, std::min<size_t>(graph.options.size(), 256))
                             : IdRange<Option>())
    if (StringRef value = graph[option].value;
        value.contains(' ') && value.split(' ').first == name.split(':').second)
      return dead
          .withNote(graph[option].item->find("value")->valueRange,
                    "a name cannot hold the space in this value")
          .withHelp("give the option a value such as " + quote(replaceAll(value, " ", "-")) +
                    ", and observe that after 'choice:'");
  const Yield *near = nearestYield(context, node, name);
  if (near) {
    StringRef meant = graph[near->event].name;
    dead.withNote(near->range, graph.describe(near->node) + " yields " + quote(meant))
        .withFix(Safety::Guess, observe.range, meant);
  }
  if (name.contains(',') || name.contains('|') || name.contains('&') || name.contains("\u00A0"))
    return dead.withHelp("names are separated by plain spaces, and all of them must fire");
  if (near)
    return dead.withHelp("did you mean " + quote(graph[near->event].name) + "?");
  if (graph[node].kind == Tag::Step && llvm::is_contained(context.options.externals, name))
    return dead.withHelp("the host's events do not reach steps: move the name to the observe of " +
                         graph.describe(graph[graph[node].scope].block));
  return dead.withHelp(
      "add it to the yield of what should come first, or remove it; if the host fires it, " +
      Twine(graph[node].kind == Tag::Step && context.wuceSteps.empty()
                ? "observe it on the block and "
                : "") +
      "pass --external " + shorten(name, 80));
}

Diagnostic &reportImpossible(const PassContext &context, NodeId node, const Observe &observe) {
  const Graph &graph = context.graph;
  const Yield &yield = *graph.producersOf(observe.event).front();
  std::string ask = graph.describe(yield.node);
  Diagnostic &dead = reportDead(context, node, observe.range,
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

Diagnostic &reportClash(const PassContext &context, NodeId node) {
  const Graph &graph = context.graph;
  ArrayRef<Observe> observes = graph.observesOf(node);
  Diagnostic &dead =
      reportDead(context, node, {observes.front().range.begin, observes.back().range.end},
                 "its names never all fire in one run")
          .withHelp("observe waits for all of its names; to follow either branch, let both yield "
                    "one name and observe that, or write one node for each branch");
  const Clash &clash = context.liveness.clashes.at(node);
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
  if (context.causes.empty())
    return;
  CommaLists commaLists = findCommaLists(graph);
  for (const Cause &cause : context.causes) {
    if (cause.kind == Cause::Kind::Clash)
      addDeadNodes(reportClash(context, cause.node), graph, cause);
    else if (cause.kind == Cause::Kind::Unfired)
      addDeadNodes(graph[cause.observe->event].producers.empty()
                       ? reportUnyielded(context, cause.node, *cause.observe, commaLists)
                       : reportImpossible(context, cause.node, *cause.observe),
                   graph, cause);
  }
}

} // namespace dialc
