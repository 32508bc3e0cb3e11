#include "Analysis/Facts/JoinSearch.h"

#include "IR/Repeats.h"

#include <numeric>

namespace dialc {

JoinSearch::JoinSearch(const Graph &graph, function_ref<bool(const Yield &)> usable,
                       uint64_t budget)
    : graph(graph), usable(usable), budget(budget), nodes(graph.nodes.size()),
      events(graph.events.size()), repeats(findRepeats(graph).nodes) {}

bool JoinSearch::isNeeded(const Graph &graph) {
  const Yield *narrowest = nullptr;
  for (const Yield &yield : graph.yields) {
    if (!canFire(yield) || graph[yield.event].observers.empty())
      continue;
    if (narrowest && narrowest->node == yield.node && !compatible(narrowest->when, yield.when))
      return true;
    if (!narrowest || narrowest->node != yield.node || implies(yield.when, narrowest->when))
      narrowest = &yield;
  }
  return false;
}

JoinSearch::Verdict JoinSearch::decide(NodeId join) {
  ArrayRef<Observe> goals = graph.observesOf(join);
  Verdict verdict = fireAll(goals);
  if (verdict == Verdict::Dead) {
    nodes[join].dead = true;
    // Bring the world up to here all the same, so that the next search starts nearby.
    Clash reason = lastClash;
    fireAll(goals.take_front());
    lastClash = reason;
  }
  return verdict;
}

JoinSearch::Verdict JoinSearch::fireAll(ArrayRef<Observe> goals) {
  while (spent < budget) {
    buildCone(goals);
    Verdict verdict = searchCone();
    if (verdict == Verdict::Live)
      commit();
    // What the world has fired only helps, so a failure that no blocker had a part in is final.
    if (verdict != Verdict::Dead || blockers.empty())
      return verdict;
    retractBlockers();
  }
  return Verdict::OutOfBudget;
}

bool JoinSearch::firesInWorld(const Yield &yield) const {
  const NodeState &node = nodes[yield.node];
  return node.outcome && (repeats[yield.node] || implies(*node.outcome, yield.when));
}

bool JoinSearch::isFired(EventId event) {
  const Yield *&firedBy = events[event].firedBy;
  if (graph[event].firedAtStart() || (firedBy && firesInWorld(*firedBy)))
    return true;
  for (const Yield *yield : graph.producersOf(event)) {
    ++spent;
    if (usable(*yield) && firesInWorld(*yield)) {
      firedBy = yield;
      return true;
    }
  }
  return false;
}

void JoinSearch::buildCone(ArrayRef<Observe> goals) {
  for (const ConeNode &node : coneNodes)
    nodes[node.id].coneIndex = none;
  for (const ConeEvent &event : coneEvents)
    events[event.id].coneIndex = none;
  coneNodes.clear();
  coneEvents.clear();
  blockers.clear();
  coneSize = 0;

  for (const Observe &goal : goals)
    addToCone(goal.event, none);
  goalCount = coneEvents.size();
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t next = 0; next < coneEvents.size(); ++next) {
    for (const Yield *yield : graph.producersOf(coneEvents[next].id)) {
      NodeState &producer = nodes[yield->node];
      if (producer.dead || !usable(*yield))
        continue;
      if (producer.outcome) {
        blockers.push_back(yield->node);
        continue;
      }
      if (producer.coneIndex == none) {
        producer.coneIndex = coneNodes.size();
        coneNodes.push_back({yield->node});
        for (const Observe &observe : graph.observesOf(yield->node))
          addToCone(observe.event, producer.coneIndex);
      }
      inCone(yield->node).offers.push_back(yield);
      ++coneSize;
    }
  }
}

void JoinSearch::addToCone(EventId event, uint32_t waiter) {
  ++coneSize;
  uint32_t &index = events[event].coneIndex;
  if (index == none) {
    if (isFired(event))
      return;
    index = coneEvents.size();
    coneEvents.push_back({event});
  }
  if (waiter != none) {
    coneEvents[index].waiters.push_back(waiter);
    ++coneNodes[waiter].needs;
  }
}

/// Lets every node fire everything, and branches only where the run so found needs two outcomes.
JoinSearch::Verdict JoinSearch::searchCone() {
  struct Branch {
    NodeId node;
    SmallVector<Outcome, 3> untried;
  };
  std::vector<Branch> branches;
  while ((spent += coneSize) <= budget) {
    if (propagate()) {
      std::optional<Clash> clash = traceBack();
      if (!clash)
        return Verdict::Live;
      lastClash = *clash;
      branches.push_back({clash->first->node, outcomesOf(graph, clash->first->node)});
      spent += branches.back().untried.size();
    }
    while (!branches.empty() && branches.back().untried.empty()) {
      inCone(branches.back().node).pinned.reset();
      branches.pop_back();
    }
    if (branches.empty())
      return Verdict::Dead;
    inCone(branches.back().node).pinned = branches.back().untried.pop_back_val().condition;
  }
  return Verdict::OutOfBudget;
}

/// Gives each event that can fire its earliest support. Returns whether all goals have one.
bool JoinSearch::propagate() {
  queue.clear();
  for (ConeEvent &event : coneEvents)
    event.support = nullptr;
  for (size_t index = 0; index < coneNodes.size(); ++index) {
    ConeNode &node = coneNodes[index];
    node.used = nullptr;
    node.missing = node.needs;
    if (node.missing == 0)
      queue.push_back(index);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (size_t next = 0; next < queue.size(); ++next) {
    const ConeNode &node = coneNodes[queue[next]];
    for (const Yield *yield : node.offers) {
      ConeEvent &event = coneEvents[events[yield->event].coneIndex];
      if (event.support || (node.pinned && !implies(*node.pinned, yield->when)))
        continue;
      event.support = yield;
      for (uint32_t waiter : event.waiters)
        if (--coneNodes[waiter].missing == 0)
          queue.push_back(waiter);
    }
  }
  return std::all_of(coneEvents.data(), coneEvents.data() + goalCount,
                     [](const ConeEvent &goal) { return goal.support; });
}

/// Marks the supports that the goals rest on, nearest first, until two of them clash.
std::optional<Clash> JoinSearch::traceBack() {
  queue.resize(goalCount);
  std::iota(queue.begin(), queue.end(), 0);
  // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile.
  for (size_t next = 0; next < queue.size(); ++next) {
    const Yield *yield = coneEvents[queue[next]].support;
    const Yield *&used = inCone(yield->node).used;
    if (!used) {
      for (const Observe &observe : graph.observesOf(yield->node))
        if (events[observe.event].coneIndex != none)
          queue.push_back(events[observe.event].coneIndex);
    } else if (!repeats[yield->node] && !compatible(used->when, yield->when)) {
      return Clash{used, yield};
    }
    if (!used || implies(yield->when, used->when))
      used = yield;
  }
  return std::nullopt;
}

void JoinSearch::commit() {
  for (const ConeEvent &event : coneEvents)
    events[event.id].firedBy = event.support;
  for (const ConeNode &node : coneNodes) {
    if (!node.used)
      continue;
    nodes[node.id].outcome = node.used->when;
    for (const Observe &observe : graph.observesOf(node.id))
      if (!graph[observe.event].firedAtStart())
        nodes[events[observe.event].firedBy->node].dependents.push_back(node.id);
  }
}

void JoinSearch::retractBlockers() {
  while (!blockers.empty()) {
    NodeState &node = nodes[blockers.back()];
    blockers.pop_back();
    node.outcome.reset();
    blockers.insert(blockers.end(), node.dependents.begin(), node.dependents.end());
    node.dependents.clear();
  }
}

} // namespace dialc
