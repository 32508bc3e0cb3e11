#include "Session/Scheduler.h"

#include "IR/Calls.h"
#include "IR/Consent.h"
#include "Session/Reachability.h"

namespace dialc {
namespace {

/// Whether the node holds the arguments of a proposal that waits, and has no condition of its own.
/// A proposal that waits for its own arguments is the exception, since neither could start.
bool waitsForProposal(const Graph &graph, NodeId node) {
  if (!graph[node].observes.empty() || !declaresArguments(graph, node))
    return false;
  NodeId proposal(node.index - 1);
  return !graph[proposal].observes.empty() &&
         !Reachability(graph).reaches(
             node, [](const Yield &) { return true; },
             [&](NodeId reached) { return reached == proposal; });
}

} // namespace

Scheduler::Scheduler(const Graph &graph, bool externalsHaveFired)
    : graph(graph), nodes(graph.nodes.size()), events(graph.events.size()),
      scopes(graph.scopes.size()) {
  for (NodeId node : graph.outer().nodes) {
    if (graph[node].until > 1)
      for (const Observe &observe : graph.observesOf(node))
        repeaters[observe.event].push_back(node);
    if (waitsForProposal(graph, node))
      deferredArguments.insert(node);
  }
  enter(ScopeId(0));
  for (EventId event : graph.outer().events)
    if (graph[event].external && externalsHaveFired)
      fire(event, NodeId());
}

void Scheduler::enter(ScopeId scope) {
  scopes[scope] = {};
  for (NodeId node : graph[scope].nodes) {
    nodes[node] = {static_cast<uint32_t>(graph[node].observes.size())};
    if (nodes[node].missing == 0 && !startsWithProposal(node))
      makeReady(node);
  }
  for (EventId event : graph[scope].events)
    events[event] = {};
}

void Scheduler::takeReady(SmallVectorImpl<NodeId> &taken) {
  taken.assign(ready.begin(), ready.end());
  ready.clear();
}

void Scheduler::makeReady(NodeId node) {
  auto isRevoked = [&](const Observe &observe) { return events[observe.event].revoked; };
  if (graph[node].steps && llvm::any_of(graph.observesOf(node), isRevoked))
    return;
  NodeState &state = nodes[node];
  state.state = State::Ready;
  state.readyAt = resolutions;
  ++state.runs;
  ++scopes[graph[node].scope].busy;
  ready.push_back(node);
  if (NodeId next(node.index + 1); startsWithProposal(next) && stateOf(next) == State::Idle)
    makeReady(next);
}

void Scheduler::start(NodeId node) {
  assert(stateOf(node) == State::Ready);
  nodes[node].state = State::Running;
  if (graph[node].steps)
    enter(graph[node].steps);
}

void Scheduler::resolve(NodeId node, const Outcome &outcome) {
  assert(stateOf(node) == State::Running);
  ++resolutions;
  --scopes[graph[node].scope].busy;
  nodes[node].state = State::Resolved;
  if (std::exchange(nodes[node].again, false))
    makeReady(node);
  forEachFired(graph, node, outcome, [&](const Yield &yield) { fire(yield.event, node); });
  if (nodes[node].runs < 2)
    return;
  std::set<EventId> renewed;
  forEachFired(graph, node, outcome, [&](const Yield &yield) { renewed.insert(yield.event); });
  for (const Yield &yield : graph.yieldsOf(node))
    if (const EventState &event = events[yield.event];
        isYes(graph, yield) && event.by == node && !event.shared && !renewed.contains(yield.event))
      revoke(yield.event);
}

/// A block that has not started on an old yes waits for a new one.
void Scheduler::revoke(EventId event) {
  events[event].revoked = true;
  for (NodeId observer : graph.observersOf(event)) {
    NodeState &state = nodes[observer];
    if (!graph[observer].steps || state.state != State::Ready)
      continue;
    state.state = --state.runs == 0 ? State::Idle : State::Resolved;
    state.again = false;
    --scopes[graph[observer].scope].busy;
  }
}

void Scheduler::fireExternal(EventId event) {
  ++resolutions;
  fire(event, NodeId());
  for (const Alternative &alternative : graph.alternatives)
    if (alternative.event == event)
      fire(alternative.either, NodeId());
}

void Scheduler::force(NodeId node) {
  assert(stateOf(node) == State::Idle);
  makeReady(node);
}

void Scheduler::cancelSteps(NodeId block, NodeId culprit) {
  ScopeId scope = graph[block].steps;
  scopes[scope].busy = 0;
  for (NodeId step : graph[scope].nodes)
    if (stateOf(step) != State::Resolved)
      nodes[step].state = step == culprit ? State::Resolved : State::Idle;
}

void Scheduler::fire(EventId event, NodeId by) {
  EventState &state = events[event];
  bool isFirst = !std::exchange(state.fired, true);
  bool wasRevoked = std::exchange(state.revoked, false);
  state.by = isFirst ? by : state.by;
  state.shared |= state.by != by;
  if (!isFirst)
    fireAgain(event);
  if (!isFirst && !wasRevoked)
    return;
  for (NodeId observer : graph.observersOf(event)) {
    nodes[observer].missing -= isFirst ? 1 : 0;
    if (nodes[observer].missing == 0 && stateOf(observer) == State::Idle)
      makeReady(observer);
  }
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

bool Scheduler::isDone(NodeId block) const {
  return stateOf(block) == State::Running && scopes[graph[block].steps].busy == 0;
}

bool Scheduler::mayStillResolve(NodeId node) const {
  return stateOf(node) != State::Resolved || nodes[node].runs < graph[node].until;
}

std::string Scheduler::stateOfActs() const {
  std::string text;
  for (NodeId act : graph.outer().nodes) {
    const NodeState &node = nodes[act];
    text += static_cast<char>('a' + 2 * static_cast<int>(node.state) + (node.again ? 1 : 0));
    text += std::to_string(node.runs);
  }
  for (EventId id : graph.outer().events) {
    const EventState &event = events[id];
    text += event.revoked ? '!' : (event.fired ? '+' : '-');
    if (event.by && !event.shared)
      text += std::to_string(event.by.index);
  }
  return text;
}

bool Scheduler::mayStillRun(NodeId step) const {
  NodeId block = graph.blockOf(step);
  return mayStillResolve(block) &&
         (stateOf(step) != State::Resolved || nodes[block].runs < graph[block].until);
}

} // namespace dialc
