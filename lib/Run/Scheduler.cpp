#include "Run/Scheduler.h"

namespace dialc {

Scheduler::Scheduler(const Graph &graph)
    : graph(graph), nodes(graph.nodes.size()), events(graph.events.size()),
      scopes(graph.scopes.size()) {
  for (NodeId node : graph.outer().nodes)
    if (graph[node].until > 1)
      for (const Observe &observe : graph.observesOf(node))
        repeaters[observe.event].push_back(node);
  enter(ScopeId(0));
}

void Scheduler::enter(ScopeId scope) {
  scopes[scope] = {};
  for (NodeId node : graph[scope].nodes) {
    nodes[node] = {static_cast<uint32_t>(graph[node].observes.size())};
    if (nodes[node].missing == 0)
      makeReady(node);
  }
  for (EventId event : graph[scope].events) {
    events[event] = {};
    if (graph[event].firedAtStart())
      fire(event, NodeId());
  }
}

void Scheduler::takeReady(SmallVectorImpl<NodeId> &taken) {
  taken.assign(ready.begin(), ready.end());
  ready.clear();
}

void Scheduler::makeReady(NodeId node) {
  NodeState &state = nodes[node];
  state.state = State::Ready;
  state.readyAt = resolutions;
  ++state.runs;
  ++scopes[graph[node].scope].busy;
  ready.push_back(node);
}

void Scheduler::start(NodeId node) {
  nodes[node].state = State::Running;
  if (graph[node].steps)
    enter(graph[node].steps);
}

void Scheduler::resolve(NodeId node, const Outcome &outcome) {
  ++resolutions;
  ScopeState &scope = scopes[graph[node].scope];
  --scope.busy;
  scope.failed |= outcome.condition.side != Side::Positive;
  nodes[node].state = State::Resolved;
  if (std::exchange(nodes[node].again, false))
    makeReady(node);
  forEachFired(graph, node, outcome, [&](const Yield &yield) {
    if (events[yield.event].fired)
      fireAgain(yield.event);
    else
      fire(yield.event, node);
  });
}

void Scheduler::fire(EventId event, NodeId by) {
  events[event] = {by, true};
  for (NodeId observer : graph.observersOf(event))
    if (--nodes[observer].missing == 0)
      makeReady(observer);
}

void Scheduler::fireAgain(EventId event) {
  auto found = repeaters.find(event);
  if (found == repeaters.end())
    return;
  std::erase_if(found->second,
                [&](NodeId observer) { return nodes[observer].runs >= graph[observer].until; });
  for (NodeId observer : found->second) {
    NodeState &state = nodes[observer];
    if (state.state == State::Resolved)
      makeReady(observer);
    // The names of one outcome fire together, and so start an observer once.
    else if (state.state != State::Idle && state.readyAt != resolutions)
      state.again = true;
  }
}

std::optional<Outcome> Scheduler::outcomeOfBlock(NodeId block) const {
  const ScopeState &scope = scopes[graph[block].steps];
  if (stateOf(block) != State::Running || scope.busy > 0)
    return std::nullopt;
  return outcomeOn(graph, block, scope.failed ? Side::Negative : Side::Positive);
}

bool Scheduler::mayStillResolve(NodeId node) const {
  return stateOf(node) != State::Resolved || nodes[node].runs < graph[node].until;
}

} // namespace dialc
