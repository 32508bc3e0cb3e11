// Which answers a block cannot start without.
#pragma once

#include "IR/Outcomes.h"

#include <map>

namespace dialc {

/// The answers to a question that fire one of its names.
struct Gate {
  NodeId question;
  Condition when;
};

/// Those of the observed names, each once, from the first question of a run to the last.
std::vector<Gate> gatesOf(const Graph &graph);

/// The outcomes of the node that meet the condition: "yes", "choice:tea", "no/timeout". For a
/// choice, "answered" is any option that is no refusal.
std::string nameOf(const Graph &graph, NodeId node, Condition when);
/// "go=yes".
std::string nameOf(const Graph &graph, const Gate &gate);

/// Follows many gates at once, a bit each, through the acts that come after them. What it finds is
/// needed. It misses a need only where the way around it is a join that can never be complete.
class GateSearch {
public:
  static constexpr size_t width = 64;

  explicit GateSearch(const Graph &graph);

  /// Takes at most `width` gates; one with no question is never needed. Gives the acts that may
  /// need one.
  ArrayRef<NodeId> follow(ArrayRef<Gate> gates);
  /// Which gates of the last call a live act needs.
  uint64_t needsOf(NodeId act) const { return nodeNeeds[act]; }

private:
  void findRegion(ArrayRef<Gate> gates);
  uint64_t needsOf(EventId event);

  const Graph &graph;
  Table<Node, uint32_t> stages;
  std::vector<NodeId> region;
  Table<Node, uint64_t> nodeNeeds;
  /// The gates that each yield is behind by its own condition.
  std::map<const Yield *, uint64_t> ownNeeds;
  /// An event's needs hold for the sweep in which they were worked out.
  Table<Event, uint64_t> eventNeeds, eventSweeps;
  uint64_t sweep = 0;
};

/// For each block that needs an answer: "go=yes size=choice:large". A long list keeps its end.
std::map<NodeId, std::string> describeNeeds(const Graph &graph);

} // namespace dialc
