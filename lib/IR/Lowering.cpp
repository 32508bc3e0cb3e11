#include "IR/Lowering.h"

#include "Basic/Text.h"
#include "IR/Either.h"
#include "IR/NameList.h"
#include "IR/Naming.h"
#include "IR/OptionEvents.h"
#include "IR/RowQueries.h"
#include "Schema/Vocabulary.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

AskType askTypeOf(const Item &ask) {
  if (!ask.find("response-type") && ask.firstChild(Tag::Option))
    return AskType::Choice;
  StringRef written = valueOrDefault(ask, "response-type");
  for (AskType type :
       {AskType::Text, AskType::Choice, AskType::Confirm, AskType::Number, AskType::File})
    if (written == nameOf(type))
      return type;
  return AskType::None;
}

/// A count that is too large, or a value that the schema rejects, sets no bound.
uint32_t runsOf(StringRef until) {
  uint32_t runs = 0;
  bool failed = trimBlanks(until.drop_until(llvm::isDigit)).getAsInteger(10, runs);
  return failed || runs == 0 ? UINT32_MAX : runs;
}

class Lowering {
public:
  Lowering(Graph &graph, StringRef source, const Options &options)
      : graph(graph), source(source), options(options) {}

  void run() {
    listNodes();
    lowerScope(ScopeId(0));
    for (ScopeId scope : IdRange<Scope>(1, graph.scopes.size()))
      lowerScope(scope);
    linkEvents();
  }

private:
  /// Makes the scopes, and lists the element of each node.
  void listNodes() {
    for (const Item &child : graph.envelope->children())
      if (isAct(child.tag))
        elements.push_back(&child);
    graph.scopes.reserve(8);
    graph.scopes.push_back({.nodes = {0, elements.size()}});
    for (NodeId act : graph.outer().nodes) {
      if (elements[act.index]->tag != Tag::Execute)
        continue;
      size_t first = elements.size();
      for (const Item &child : elements[act.index]->children())
        if (child.tag == Tag::Step)
          elements.push_back(&child);
      graph.scopes.push_back({.block = act, .nodes = {first, elements.size()}});
    }
    size_t names = 2 * elements.size() + 4;
    graph.nodes.reserve(elements.size());
    graph.events.reserve(names);
    graph.observes.reserve(elements.size());
    graph.yields.reserve(names);
    lastMention.reserve(names);
  }

  void lowerScope(ScopeId scope) {
    IdRange<Node> nodes = graph[scope].nodes;
    size_t firstEvent = graph.events.size();
    eventsByName.shrink_and_clear();
    eventsByName.reserve(nodes.size());
    std::array<uint32_t, static_cast<size_t>(Tag::Step) + 1> counts{};
    for (NodeId node : nodes) {
      const Item &item = *elements[node.index];
      lowerNode(item, scope, ++counts[std::to_underlying(item.tag)]);
    }
    if (NodeId block = graph[scope].block) {
      graph.nodes[block].steps = scope;
    } else {
      markExternals();
      inferEither(graph, [&](StringRef name) { return intern(name); });
    }
    graph.scopes[scope].events = {firstEvent, graph.events.size()};
    fireEitherEvents(graph, scope);
  }

  void markExternals() {
    if (options.externals.empty())
      return;
    llvm::StringSet<> externals;
    externals.insert(options.externals.begin(), options.externals.end());
    for (Event &event : graph.events)
      event.external = externals.contains(event.name);
  }

  void lowerNode(const Item &item, ScopeId scope, uint32_t ordinal) {
    NodeId id = graph.nodes.nextId();
    Node &node = graph.nodes.emplace_back();
    node.item = &item;
    node.scope = scope;
    node.ordinal = ordinal;
    node.kind = item.tag;
    node.mayHoldBraces =
        node.kind != Tag::Execute &&
        llvm::any_of(item.descendants(), [](const Item &each) { return each.mayHoldBraces; });
    if (node.kind == Tag::Ask)
      lowerAsk(node);

    node.env = node.kind == Tag::Step ? envNamed(valueOrDefault(item, "env")) : Env::Other;
    node.observes.first = graph.observes.size();
    node.yields.first = graph.yields.size();
    for (const Attribute &attribute : item.attributes()) {
      if (attribute.name == "observe")
        lowerObserves(id, attribute);
      else if (attribute.name == "yield")
        lowerYields(id, attribute);
      else if (attribute.name == "id")
        node.idAttribute = &attribute;
      else if (attribute.name == "context-key")
        node.keyAttribute = &attribute;
      else if (attribute.name == "action")
        node.isProposal = node.kind == Tag::Suggest && !attribute.value.empty();
      else if (attribute.name == "until" && node.kind != Tag::Step)
        node.until = runsOf(attribute.value);
    }
    nameOutcomes(graph, id, options);
    if (!node.options.empty())
      addOptionEvents(graph, id, [&](StringRef name) { return intern(name); });
    node.observes.limit = graph.observes.size();
    node.yields.limit = graph.yields.size();
    node.failsWithoutRows = needsRows(graph, id);
  }

  void lowerAsk(Node &node) {
    node.askType = askTypeOf(*node.item);
    if (const Attribute *timeout = node.item->find("timeout")) {
      node.hasTimeout = true;
      // A number too large to hold is as good as no limit.
      node.timeout = parseDouble(timeout->value);
    }
    if (node.askType != AskType::Choice)
      return;
    node.options.first = graph.options.size();
    for (const Item &child : node.item->children())
      if (const Attribute *value = child.tag == Tag::Option ? child.find("value") : nullptr)
        graph.options.push_back({&child, value->value, !child.flag("disabled")});
    node.options.limit = graph.options.size();
  }

  void lowerYields(NodeId id, const Attribute &list) {
    ++listCount;
    for (const ListedName &name : splitNames(list, source))
      if (EventId event = intern(name.text); isFirstMention(event))
        graph.yields.push_back({event, id, name.range});
  }

  void lowerObserves(NodeId id, const Attribute &list) {
    ++listCount;
    SmallVector<ListedName, 4> names = splitNames(list, source);
    for (ArrayRef<ListedName> rest = names; !rest.empty();) {
      size_t count = 1;
      while (count < rest.size() && rest[count].after == Separator::Either)
        ++count;
      graph.nodes[id].hasOperator |= count > 1 || rest.front().after == Separator::Both;
      Observe observe{intern(rest.front().text), rest.front().range};
      if (count > 1) {
        SmallVector<Observe, 4> alternatives;
        for (const ListedName &name : rest.take_front(count))
          alternatives.push_back({intern(name.text), name.range});
        observe = addEither(graph, id, alternatives, [&](StringRef name) { return intern(name); });
      }
      if (isFirstMention(observe.event))
        graph.observes.push_back(observe);
      rest = rest.drop_front(count);
    }
  }

  bool isFirstMention(EventId event) {
    return std::exchange(lastMention[event], listCount) != listCount;
  }

  EventId intern(StringRef name) {
    auto [entry, isNew] = eventsByName.try_emplace(name, graph.events.nextId());
    if (isNew) {
      graph.events.push_back({.name = name});
      lastMention.push_back(0);
    }
    return entry->second;
  }

  /// Groups the yields and the observes by event, with a counting sort.
  void linkEvents() {
    for (const Yield &yield : graph.yields)
      ++graph.events[yield.event].producers.limit;
    for (NodeId node : graph.allNodes())
      for (const Observe &observe : graph.observesOf(node))
        ++graph.events[observe.event].observers.limit;
    size_t producers = 0;
    size_t observers = 0;
    for (Event &event : graph.events) {
      producers += std::exchange(event.producers, {producers, producers}).size();
      observers += std::exchange(event.observers, {observers, observers}).size();
    }
    graph.producers.resize(producers);
    graph.observers.resize(observers);
    for (const Yield &yield : graph.yields)
      graph.producers[graph.events[yield.event].producers.limit++] = &yield;
    for (NodeId node : graph.allNodes())
      for (const Observe &observe : graph.observesOf(node))
        graph.observers[graph.events[observe.event].observers.limit++] = node;
  }

  Graph &graph;
  StringRef source;
  const Options &options;
  /// Each element stands at the index of its node.
  SmallVector<const Item *, 32> elements;
  llvm::SmallDenseMap<StringRef, EventId, 32> eventsByName;
  /// The number of the last list that named each event.
  Table<Event, uint32_t> lastMention;
  uint32_t listCount = 0;
};

} // namespace

Graph lower(const Item &envelope, StringRef source, const Options &options) {
  Graph graph;
  graph.envelope = &envelope;
  Lowering(graph, source, options).run();
  return graph;
}

} // namespace dialc
