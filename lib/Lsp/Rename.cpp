// The rules that give a name its meaning are many, so none is repeated here: the renamed text is
// compiled, and compared with the old one.
#include "Lsp/Rename.h"

#include "Analysis/Facts/ValueUses.h"
#include "IR/NameList.h"
#include "IR/Outcomes.h"

namespace dialc::lsp {
namespace {

using Kind = Symbol::Kind;

Error checkName(const Symbol &symbol, StringRef name) {
  if (isAllBlank(name))
    return failure("the new name is empty");
  if (name.find_first_of("\"'<>&\\") != npos || printable(name) != name)
    return failure("a name cannot hold a quote, '<', '>', '&', '\\' or a control character");
  const Graph &graph = symbol.envelope.graph;
  if (symbol.kind == Kind::Id) {
    for (NodeId other : graph[graph[symbol.node].scope].nodes)
      if (graph[other].id() == name)
        return failure(graph.describe(other) + " already has that id");
    return Error::success();
  }
  if (SmallVector<ListedName, 4> names = splitNames(name);
      names.size() != 1 || names.front().text != name)
    return failure(quote(name) + " would not be read as one name");
  for (EventId other : graph[symbol.scope].events)
    if (graph[other].name == name)
      return failure("this scope already has an event " + quote(name) +
                     ", and the two would become one");
  return Error::success();
}

std::string describeFiring(const Graph &graph, const Yield &yield) {
  return canFire(yield) ? "when it " + describeCondition(graph, yield) : "never";
}

/// Events are numbered in the order of their first mention, so a pure renaming keeps each number.
Error compareEvents(const Graph &before, const Graph &after) {
  auto observesSame = [](const Observe &a, const Observe &b) { return a.event == b.event; };
  auto firesSame = [](const Yield &a, const Yield &b) {
    return a.event == b.event && a.when == b.when;
  };
  for (NodeId node : before.allNodes()) {
    ArrayRef<Yield> old = before.yieldsOf(node);
    ArrayRef<Yield> now = after.yieldsOf(node);
    if (std::ranges::equal(old, now, firesSame))
      continue;
    for (const Yield &was : old)
      for (const Yield &is : now)
        if (!was.implicit && was.event == is.event && was.when != is.when)
          return failure(before.describe(node) + " fires " + quote(before[was.event].name) + " " +
                         describeFiring(before, was) + ", but would then fire " +
                         quote(after[is.event].name) + " " + describeFiring(after, is));
    return failure("it would change what " + before.describe(node) + " fires");
  }
  for (NodeId node : before.allNodes())
    if (!std::ranges::equal(before.observesOf(node), after.observesOf(node), observesSame))
      return failure("it would change what starts " + before.describe(node));
  for (auto [was, is] : llvm::zip(before.events, after.events))
    if (is.external && !was.external)
      return failure("the host fires an event of that name");
  return Error::success();
}

/// What a reference names, apart from how it spells that.
using Target = std::tuple<ValueReference::Kind, NodeId, std::string>;

std::vector<Target> targetsOf(const Graph &graph, ValueNames &values, NodeId node) {
  std::vector<Target> targets;
  forEachTextWithBraces(graph, node, [&](const Item &element, StringRef text) {
    for (const ValueReference &reference : values.referencesIn(node, element, text))
      targets.emplace_back(reference.kind, reference.node,
                           reference.node ? reference.members : reference.path);
  });
  if (NodeId named = acknowledgedNode(graph, values, graph[node].item->value("of")))
    targets.emplace_back(ValueReference::Kind::Unknown, named, "");
  return targets;
}

Error compareReferences(const Graph &before, const Graph &after) {
  ValueNames oldValues(before);
  ValueNames newValues(after);
  for (NodeId node : before.allNodes())
    if (targetsOf(before, oldValues, node) != targetsOf(after, newValues, node))
      return failure("it would change what " + before.describe(node) + " refers to");
  return Error::success();
}

Error compareErrors(const Diagnostics &before, const Diagnostics &after) {
  if (after.count(Severity::Error) <= before.count(Severity::Error))
    return Error::success();
  std::map<Code, size_t> counts;
  for (const Diagnostic &diagnostic : before)
    counts[diagnostic.code] += diagnostic.severity == Severity::Error;
  auto added = llvm::find_if(after, [&](const Diagnostic &diagnostic) {
    return diagnostic.severity == Severity::Error && counts[diagnostic.code]-- == 0;
  });
  return failure("it would be an error: " + added->message);
}

Error compare(const Snapshot &before, const Snapshot &after, const Symbol &symbol) {
  const Graph &old = symbol.envelope.graph;
  std::optional<Envelope> renamed = after.envelopeAt(symbol.occurrences.front().range.begin);
  if (!renamed || renamed->graph.nodes.size() != old.nodes.size())
    return failure("the turn would be read differently");
  if (Error error = compareEvents(old, renamed->graph))
    return error;
  if (Error error = compareReferences(old, renamed->graph))
    return error;
  return compareErrors(before.compilation.diagnostics, after.compilation.diagnostics);
}

bool isOptionEvent(const Symbol &symbol) {
  EventId event = symbol.kind == Kind::Event ? symbol.event() : EventId();
  return event && llvm::any_of(symbol.envelope.graph.producersOf(event), [&](const Yield *yield) {
           const Graph &graph = symbol.envelope.graph;
           return yield->when.option &&
                  symbol.name == "choice:" + graph[yield->when.option].value.str();
         });
}

} // namespace

Error checkRenamable(const Snapshot &snapshot, const Symbol &symbol) {
  auto refuse = [&](StringRef reason) {
    return failure("cannot rename " + quote(symbol.name) + ": " + reason);
  };
  if (symbol.kind == Kind::Key)
    return refuse("the host and other turns may use a context key");
  if (symbol.isExternal())
    return refuse("the host fires it by this name");
  if (isOptionEvent(symbol))
    return refuse("it is made from the value of an option");
  if (symbol.envelope.written.hasSyntaxError)
    return refuse("a syntax error in this envelope may hide some of its uses");
  for (const Occurrence &occurrence : symbol.occurrences)
    if (snapshot.textOf(occurrence.range) != symbol.name &&
        snapshot.textOf(occurrence.range).find_first_of(" ,|+[") != npos)
      return refuse("it is written with escapes, in a list");
  return Error::success();
}

Expected<std::vector<Edit>> rename(const Snapshot &snapshot, const Symbol &symbol,
                                   StringRef newName) {
  if (Error error = checkRenamable(snapshot, symbol))
    return error;
  std::vector<Edit> edits;
  if (newName == symbol.name)
    return edits;
  for (const Occurrence &occurrence : symbol.occurrences)
    edits.push_back({occurrence.range, newName.str()});
  Error error = checkName(symbol, newName);
  if (!error)
    error = compare(snapshot, snapshot.edited(edits), symbol);
  if (error)
    return failure("cannot rename " + quote(symbol.name) + " to " + quote(newName) + ": " +
                   llvm::toString(std::move(error)));
  return edits;
}

} // namespace dialc::lsp
