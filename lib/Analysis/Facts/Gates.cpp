#include "Analysis/Facts/Gates.h"

#include "Analysis/Facts/Causes.h"
#include "IR/Activation.h"

#include <bit>
#include <set>

namespace dialc {

std::vector<Gate> gatesOf(const Graph &graph) {
  std::vector<Gate> gates;
  for (NodeId act : graph.outer().nodes) {
    std::set<std::pair<OptionId, Side>> seen;
    for (const Yield &yield : graph[act].isQuestion() ? graph.yieldsOf(act) : ArrayRef<Yield>())
      if (canFire(yield) && !graph[yield.event].observers.empty() &&
          seen.emplace(yield.when.option, yield.when.side).second)
        gates.push_back({act, yield.when});
  }
  if (gates.size() > 1) {
    Table<Node, uint32_t> stages = stagesOf(graph);
    llvm::stable_sort(gates, [&](const Gate &a, const Gate &b) {
      return stages[a.question] < stages[b.question];
    });
  }
  return gates;
}

std::string nameOf(const Graph &graph, NodeId node, Condition when) {
  if (when.option)
    return nameOf(graph, Outcome{"choice", when});
  if (when.side == Side::ActionFailure)
    return actionFailure.kind.str();
  if (when.side == Side::Timeout || when.side == Side::CommandTimeout)
    return "timeout";
  bool firesOnTimeout = graph[node].hasTimeout && when.side == Side::Negative &&
                        timeoutOutcome(graph, node).fires(when);
  return outcomeOn(graph, node, when.side).kind.str() + (firesOnTimeout ? "/timeout" : "");
}

std::string nameOf(const Graph &graph, const Gate &gate) {
  return graph.fullId(gate.question) + "=" + nameOf(graph, gate.question, gate.when);
}

GateSearch::GateSearch(const Graph &graph)
    : graph(graph), stages(stagesOf(graph)), nodeNeeds(graph.nodes.size()),
      eventNeeds(graph.events.size()), eventSweeps(graph.events.size()) {}

/// Each act of the region starts out as needing all, and loses what it has a way around.
ArrayRef<NodeId> GateSearch::follow(ArrayRef<Gate> gates) {
  assert(gates.size() <= width);
  findRegion(gates);
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    ++sweep;
    for (NodeId act : region) {
      uint64_t needs = 0;
      for (const Observe &observe : graph.observesOf(act))
        needs |= needsOf(observe.event);
      hasChanged |= std::exchange(nodeNeeds[act], needs) != needs;
    }
  }
  return region;
}

void GateSearch::findRegion(ArrayRef<Gate> gates) {
  for (NodeId act : std::exchange(region, {}))
    nodeNeeds[act] = 0;
  ownNeeds.clear();
  ++sweep;
  uint64_t all = gates.size() == width ? UINT64_MAX : (uint64_t(1) << gates.size()) - 1;
  auto addObservers = [&](const Yield &yield) {
    if (std::exchange(eventSweeps[yield.event], sweep) != sweep)
      for (NodeId observer : graph.observersOf(yield.event))
        if (std::exchange(nodeNeeds[observer], all) == 0)
          region.push_back(observer);
  };
  for (size_t bit = 0; bit < gates.size(); ++bit) {
    const Gate &gate = gates[bit];
    for (const Yield &yield : gate.question ? graph.yieldsOf(gate.question) : ArrayRef<Yield>())
      if (implies(yield.when, gate.when)) {
        ownNeeds[&yield] |= uint64_t(1) << bit;
        addObservers(yield);
      }
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the region grows meanwhile.
  for (size_t next = 0; next < region.size(); ++next)
    llvm::for_each(graph.yieldsOf(region[next]), addObservers);
  llvm::sort(region,
             [&](NodeId a, NodeId b) { return std::pair(stages[a], a) < std::pair(stages[b], b); });
}

uint64_t GateSearch::needsOf(EventId event) {
  uint64_t &needs = eventNeeds[event];
  if (std::exchange(eventSweeps[event], sweep) == sweep)
    return needs;
  ArrayRef<const Yield *> producers = graph.producersOf(event);
  // An event that nothing fires would seem to need everything.
  needs = graph[event].firedAtStart() || nothingFires(graph, event) ? 0 : UINT64_MAX;
  for (; needs != 0 && !producers.empty(); producers = producers.drop_front())
    if (const Yield *yield = producers.front(); canFire(*yield)) {
      auto own = ownNeeds.find(yield);
      needs &= nodeNeeds[yield->node] | (own == ownNeeds.end() ? 0 : own->second);
    }
  return needs;
}

std::map<NodeId, std::string> describeNeeds(const Graph &graph) {
  constexpr size_t mostShown = 12;
  std::vector<Gate> gates = gatesOf(graph);
  if (gates.empty())
    return {};
  std::ranges::reverse(gates);
  std::map<NodeId, std::vector<Gate>> needed;
  GateSearch search(graph);
  for (size_t first = 0; first < gates.size(); first += GateSearch::width) {
    ArrayRef<Gate> some = ArrayRef<Gate>(gates).drop_front(first).take_front(GateSearch::width);
    for (NodeId act : search.follow(some))
      for (uint64_t bits = graph[act].steps ? search.needsOf(act) : 0;
           bits != 0 && needed[act].size() <= mostShown; bits &= bits - 1) {
        // An option comes before the wider answer that it is a case of, and says more.
        const Gate &gate = some[std::countr_zero(bits)];
        std::vector<Gate> &own = needed[act];
        if (own.empty() || own.back().question != gate.question ||
            !implies(own.back().when, gate.when))
          own.push_back(gate);
      }
  }
  std::map<NodeId, std::string> texts;
  for (const auto &[block, own] : needed) {
    std::string &text = texts[block] = own.size() > mostShown ? "…" : "";
    for (const Gate &gate : llvm::reverse(ArrayRef<Gate>(own).take_front(mostShown)))
      text += (text.empty() ? "" : " ") + nameOf(graph, gate);
  }
  return texts;
}

} // namespace dialc
