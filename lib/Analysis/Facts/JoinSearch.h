// Decides whether several events can all fire in one run, given that a node has only one outcome.
#pragma once

#include "IR/Outcomes.h"

namespace dialc {

/// Two names that a join needs, and that different outcomes of one node fire.
struct Clash {
  const Yield *first = nullptr;
  const Yield *second = nullptr;
};

/// The question is NP-complete, so the search has a budget. It stays linear on real graphs by
/// keeping a *world*: one consistent partial run, made of the runs found so far. A search looks
/// back only as far as events that the world has fired, and when the world's own outcomes are in
/// the way, it takes back just those and what followed from them.
class JoinSearch {
public:
  enum class Verdict : uint8_t { Live, Dead, OutOfBudget };

  JoinSearch(const Graph &graph, function_ref<bool(const Yield &)> usable, uint64_t budget);

  /// Whether some node has two outcomes with different observed names. If not, no join is dead.
  static bool isNeeded(const Graph &graph);

  /// Whether the node can start. Each event that it observes must be able to fire by itself.
  Verdict decide(NodeId join);
  /// Whether the events can all fire in one run.
  Verdict fireAll(ArrayRef<Observe> goals);
  /// The reason for the last dead verdict.
  Clash clash() const { return lastClash; }
  /// What the run of the last live verdict needs of the node, if it needs the node at all.
  std::optional<Condition> outcomeFound(NodeId node) const { return nodes[node].outcome; }
  uint64_t stepsTaken() const { return spent; }

private:
  static constexpr uint32_t none = UINT32_MAX;

  struct NodeState {
    /// Its outcome in the world, if it has started there.
    std::optional<Condition> outcome;
    /// The nodes of the world that started on one of its events.
    SmallVector<NodeId, 2> dependents;
    uint32_t coneIndex = none;
    bool dead = false;
  };

  struct EventState {
    /// The yield that last fired it in the world. Stale once its node is taken back.
    const Yield *firedBy = nullptr;
    uint32_t coneIndex = none;
  };

  // The *cone* is the part of the graph that could fire the goals, and that the world lacks.
  struct ConeNode {
    NodeId id;
    uint32_t needs = 0;
    SmallVector<const Yield *, 2> offers;
    /// The outcome that the current branch tries.
    std::optional<Condition> pinned;
    uint32_t missing = 0;
    /// The narrowest of its yields that the current attempt uses.
    const Yield *used = nullptr;
  };

  struct ConeEvent {
    EventId id;
    SmallVector<uint32_t, 2> waiters;
    const Yield *support = nullptr;
  };

  bool firesInWorld(const Yield &yield) const;
  bool isFired(EventId event);
  void buildCone(ArrayRef<Observe> goals);
  void addToCone(EventId event, uint32_t waiter);
  Verdict searchCone();
  bool propagate();
  std::optional<Clash> traceBack();
  void commit();
  void retractBlockers();
  ConeNode &inCone(NodeId node) { return coneNodes[nodes[node].coneIndex]; }

  const Graph &graph;
  function_ref<bool(const Yield &)> usable;
  uint64_t budget;
  uint64_t spent = 0;
  Table<Node, NodeState> nodes;
  Table<Event, EventState> events;
  /// A node that repeats may take several outcomes in one run.
  Table<Node, uint8_t> repeats;
  std::vector<ConeNode> coneNodes;
  /// The goals come first.
  std::vector<ConeEvent> coneEvents;
  size_t goalCount = 0;
  size_t coneSize = 0;
  /// Nodes of the world that could have fired an event of the cone with another outcome.
  std::vector<NodeId> blockers;
  std::vector<uint32_t> queue;
  Clash lastClash;
};

} // namespace dialc
