#include "Lsp/Symbols.h"

#include "Analysis/Facts/ValueUses.h"
#include "IR/NameList.h"
#include "Lsp/HostFacts.h"

namespace dialc::lsp {
namespace {

using Kind = Symbol::Kind;

/// One place where some symbol is written.
struct Use {
  Kind kind;
  StringRef name;
  ScopeId scope;
  NodeId node;
  Occurrence occurrence;

  bool isOfSameSymbol(const Use &other) const {
    return kind == other.kind && name == other.name && scope == other.scope && node == other.node;
  }
};

/// Reads the elements rather than the graph's edges, which leave out a name that is repeated in its
/// list, and the triggers of a flow.
class UseFinder {
public:
  UseFinder(const Envelope &envelope, const Snapshot &snapshot)
      : envelope(envelope), graph(envelope.graph), text(snapshot.text()),
        settings(snapshot.settings), values(graph) {}

  std::vector<Use> find() {
    for (NodeId node : graph.allNodes()) {
      if (envelope.isWuce() && !graph.blockOf(node))
        continue;
      addEvents(node);
      addNames(node);
      forEachTextWithBraces(graph, node,
                            [&](const Item &element, StringRef) { addReferences(node, element); });
    }
    return std::move(uses);
  }

private:
  void addEvents(NodeId node) {
    auto add = [&](StringRef name, Range range, bool isDefinition) {
      uses.push_back({Kind::Event, name, graph[node].scope, {}, {range, isDefinition}});
    };
    const Item &element = envelope.elementOf(node);
    for (StringRef attribute : {"observe", "yield"})
      if (const Attribute *list = element.find(attribute))
        for (const ListedName &name : splitNames(*list, text))
          add(name.text, name.range, attribute == "yield");
    for (const Item &child : element.children())
      if (const Attribute *name = child.tag == Tag::Yield ? child.find("name") : nullptr)
        add(name->value, name->valueRange, false);
    for (const Yield &yield : graph.yieldsOf(node))
      if (yield.implicit && !graph[yield.event].isEither)
        add(graph[yield.event].name, yield.range, true);
  }

  void addId(NodeId node, Range range, bool isDefinition) {
    uses.push_back({Kind::Id, graph[node].id(), {}, node, {range, isDefinition}});
  }

  void addNames(NodeId id) {
    const Node &node = graph[id];
    if (!node.id().empty())
      addId(id, node.idAttribute->valueRange, true);
    if (!node.contextKey().empty())
      uses.push_back({Kind::Key, node.contextKey(), {}, {}, {node.keyAttribute->valueRange, true}});
    if (const Attribute *of = node.kind == Tag::Acknowledge ? node.item->find("of") : nullptr)
      addAcknowledged(*of);
  }

  void addAcknowledged(const Attribute &of) {
    NodeId node = acknowledgedNode(graph, values, of.value);
    if (!node)
      return;
    StringRef written = text.slice(of.valueRange.begin, of.valueRange.end);
    if (graph[node].id() == of.value)
      addId(node, of.valueRange, false);
    else if (written == of.value)
      addIds(node, written);
  }

  /// BLOCK.STEP and BLOCK/STEP name the block too.
  void addIds(NodeId node, StringRef name) {
    StringRef id = name.take_back(graph[node].id().size());
    if (id.size() < name.size() && !graph[graph.blockOf(node)].id().empty())
      addId(graph.blockOf(node), rangeIn(text, name.drop_back(id.size() + 1)), false);
    addId(node, rangeIn(text, id), false);
  }

  /// Looks in the source itself, so that each name is a view of it.
  void addReferences(NodeId user, const Item &element) {
    // The braces in a WUCE action's data are escaped in its step, but not in the source.
    if (element.firstChild(Tag::Value) && element.firstChild(Tag::Text))
      return;
    for (const Item &piece : element.children())
      if (isText(piece.tag))
        for (const ValueReference &reference :
             values.referencesIn(user, text.slice(piece.range.begin, piece.range.end)))
          addReference(reference);
  }

  void addReference(const ValueReference &reference) {
    StringRef name = reference.name;
    if (reference.kind == ValueReference::Kind::Key) {
      uses.push_back({Kind::Key, name, {}, {}, {rangeIn(text, name), false}});
    } else if (reference.node) {
      addIds(reference.node, name);
    } else if (StringRef input = inputAt(settings, reference.path); !input.empty()) {
      uses.push_back({Kind::Key, input, {}, {}, {rangeIn(text, input), false}});
    }
  }

  const Envelope &envelope;
  const Graph &graph;
  StringRef text;
  const Settings &settings;
  ValueNames values;
  std::vector<Use> uses;
};

EventId eventNamed(const Graph &graph, const Scope &scope, StringRef name) {
  for (EventId event : scope.events)
    if (graph[event].name == name)
      return event;
  return {};
}

} // namespace

NodeId acknowledgedNode(const Graph &graph, ValueNames &values, StringRef of) {
  if (ArrayRef<NodeId> named = values.nodesWithId(of); !named.empty())
    return named.size() == 1 || !graph.blockOf(named.front()) ? named.front() : NodeId();
  for (NodeId step : values.nodesWithId(of.rsplit('/').second))
    if (graph.fullId(step) == of)
      return step;
  return {};
}

EventId Symbol::event() const { return eventNamed(envelope.graph, envelope.graph[scope], name); }

bool Symbol::isExternal() const {
  const Graph &graph = envelope.graph;
  // A flow's triggers move from its steps to their block.
  if (kind != Kind::Event || (graph[scope].block && !envelope.isWuce()))
    return false;
  EventId outer = eventNamed(graph, graph.outer(), name);
  return outer && graph[outer].external;
}

std::optional<Symbol> symbolAt(const Snapshot &snapshot, size_t offset) {
  std::optional<Envelope> envelope = snapshot.envelopeAt(offset);
  if (!envelope)
    return std::nullopt;
  std::vector<Use> uses = UseFinder(*envelope, snapshot).find();
  const Use *chosen = nullptr;
  for (const Use &use : uses)
    if (Range range = use.occurrence.range;
        touches(range, offset) && (!chosen || range.size() < chosen->occurrence.range.size()))
      chosen = &use;
  if (!chosen)
    return std::nullopt;

  Symbol symbol{chosen->kind, chosen->name,  chosen->occurrence.range,
                *envelope,    chosen->scope, chosen->node};
  for (const Use &use : uses)
    if (use.isOfSameSymbol(*chosen))
      symbol.occurrences.push_back(use.occurrence);
  llvm::stable_sort(symbol.occurrences, [](const Occurrence &a, const Occurrence &b) {
    return a.range.begin < b.range.begin;
  });
  return symbol;
}

} // namespace dialc::lsp
