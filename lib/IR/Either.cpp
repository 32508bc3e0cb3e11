#include "IR/Either.h"

#include "IR/Outcomes.h"

#include <map>
#include <set>

namespace dialc {
namespace {

using EitherEvents = std::map<EventId, std::set<EventId>>;

/// The `a|b` events that each name of the scope is in.
EitherEvents eitherEventsOf(const Graph &graph, const Scope &scope) {
  EitherEvents events;
  for (const Alternative &alternative : llvm::reverse(graph.alternatives)) {
    if (alternative.node.index < scope.nodes.first)
      break;
    events[alternative.event].insert(alternative.either);
  }
  return events;
}

/// What waits for `go|hold` starts whichever of the two is the yes, so neither is a guess there.
void clearHarmlessGuesses(llvm::MutableArrayRef<Yield> yields, const Graph &graph) {
  std::set<EventId> firedForCertain;
  for (const Yield &yield : yields)
    if (graph[yield.event].isEither && !yield.isGuess && yield.when == Condition())
      firedForCertain.insert(yield.event);
  for (Yield &yield : yields)
    yield.isGuess &= !firedForCertain.contains(yield.event);
}

} // namespace

Observe addEither(Graph &graph, NodeId node, ArrayRef<Observe> alternatives,
                  function_ref<EventId(StringRef)> intern) {
  std::string name;
  for (const Observe &alternative : alternatives)
    name.append(name.empty() ? "" : "|").append(graph[alternative.event].name);
  EventId either = intern(StringRef(name).copy(graph.arena));
  graph.events[either].isEither = true;
  for (const Observe &alternative : alternatives) {
    graph.events[alternative.event].isAlternative = true;
    graph.alternatives.push_back({alternative, node, either});
  }
  return {either, {alternatives.front().range.begin, alternatives.back().range.end}};
}

Table<Event, uint8_t> findNegativeEvents(const Graph &graph) {
  Table<Event, uint8_t> negative(graph.events.size());
  for (const Yield &yield : graph.yields)
    negative[yield.event] |= canFire(yield) && !graph[yield.event].external;
  for (const Yield &yield : graph.yields)
    negative[yield.event] &= yield.when.side != Side::Positive;
  return negative;
}

bool listsOnlyNegativeNames(const Graph &graph, NodeId node,
                            const Table<Event, uint8_t> &negative) {
  return graph[node].observes.size() > 1 && !graph[node].hasOperator &&
         llvm::all_of(graph.observesOf(node),
                      [&](const Observe &observe) { return negative[observe.event]; });
}

void inferEither(Graph &graph, function_ref<EventId(StringRef)> intern) {
  if (llvm::none_of(graph.nodes, [](const Node &node) { return node.observes.size() > 1; }))
    return;
  Table<Event, uint8_t> negative = findNegativeEvents(graph);
  Table<Event, uint8_t> observed(graph.events.size());
  for (const Observe &observe : graph.observes)
    observed[observe.event] = true;
  auto isObserved = [&](const Yield &yield) {
    return observed[yield.event] || graph[yield.event].isAlternative;
  };
  for (NodeId id : graph.allNodes()) {
    Node &node = graph.nodes[id];
    if (!listsOnlyNegativeNames(graph, id, negative) || node.isCommand() ||
        (!node.isQuestion() && llvm::any_of(graph.yieldsOf(id), isObserved)))
      continue;
    graph.observes[node.observes.first] = addEither(graph, id, graph.observesOf(id), intern);
    node.observes.limit = node.observes.first + 1;
  }
  llvm::stable_sort(graph.alternatives,
                    [](const Alternative &a, const Alternative &b) { return a.node < b.node; });
}

void fireEitherEvents(Graph &graph, ScopeId id) {
  const Scope &scope = graph[id];
  EitherEvents eitherEvents = eitherEventsOf(graph, scope);
  if (eitherEvents.empty())
    return;
  if (!scope.block)
    markEitherEventsFiredAtStart(graph);
  size_t first = graph[*scope.nodes.begin()].yields.first;
  std::vector<Yield> written = ArrayRef<Yield>(graph.yields).drop_front(first).vec();
  for (const Yield &yield : written)
    graph.eitherYieldCount += eitherEvents[yield.event].size();
  if (graph.eitherYieldCount > maxEitherYields)
    return;

  graph.yields.resize(first);
  for (NodeId nodeId : scope.nodes) {
    IdRange<Yield> &range = graph.nodes[nodeId].yields;
    ArrayRef<Yield> own = ArrayRef<Yield>(written).slice(range.first - first, range.size());
    range.first = graph.yields.size();
    for (Yield yield : own) {
      graph.yields.push_back(yield);
      yield.implicit = true;
      for (EventId either : eitherEvents[yield.event]) {
        yield.event = either;
        graph.yields.push_back(yield);
      }
    }
    range.limit = graph.yields.size();
    clearHarmlessGuesses(llvm::MutableArrayRef<Yield>(graph.yields).drop_front(range.first), graph);
  }
}

ArrayRef<Yield> withEitherYields(const Graph &graph, const Yield &yield) {
  return {&yield, std::find_if(&yield + 1, graph.yieldsOf(yield.node).end(),
                               [&](const Yield &next) { return !graph[next.event].isEither; })};
}

void markEitherEventsFiredAtStart(Graph &graph) {
  for (const Alternative &alternative : graph.alternatives) {
    Event &either = graph.events[alternative.either];
    either.external |= graph[alternative.event].external;
    either.assumed |= graph[alternative.event].assumed;
  }
}

} // namespace dialc
