// Which nodes some choice of outcomes starts.
#pragma once

#include "Analysis/Facts/JoinSearch.h"

#include <map>

namespace dialc {

struct Liveness {
  Table<Node, uint8_t> live;
  /// The events that a live node, or the host, can fire.
  Table<Event, uint8_t> fires;
  size_t deadCount = 0;
  /// The joins each of whose events can fire, but never all in one run.
  std::map<NodeId, Clash> clashes;
  /// The joins that count as live because the search ran out of budget.
  std::vector<NodeId> undecided;
};

/// A fixed allowance for hard joins, and a share for each edge so that size alone never uses it up.
uint64_t joinBudgetFor(const Graph &graph, const Options &options);

/// Only the yields that `usable` accepts can fire; it must refuse those that `canFire` does.
Liveness findLiveness(const Graph &graph, const Options &options,
                      function_ref<bool(const Yield &)> usable = canFire);

/// Asks whether sets of events can fire in one run, each time with other yields usable. All its
/// questions share one budget.
class RunSearch {
public:
  RunSearch(const Graph &graph, const Options &options);

  /// Whether `node` can start in a run in which the `events` fire too.
  JoinSearch::Verdict canStartWith(NodeId node, ArrayRef<Observe> events,
                                   function_ref<bool(const Yield &)> usable);

private:
  const Graph &graph;
  uint64_t budget;
};

} // namespace dialc
