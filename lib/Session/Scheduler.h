// Which node may start when. No I/O: the caller starts nodes and says how they resolved.
#pragma once

#include "IR/Outcomes.h"

#include <map>
#include <set>

namespace dialc {

class Scheduler {
public:
  enum class State : uint8_t { Idle, Ready, Running, Resolved };

  /// Unless `externalsHaveFired`, the host's events wait for `fireExternal`.
  Scheduler(const Graph &graph, bool externalsHaveFired);

  /// The nodes that became ready since the last call, in order.
  void takeReady(SmallVectorImpl<NodeId> &nodes);
  /// For a ready node. A block's steps start afresh.
  void start(NodeId node);
  /// For a running node. Fires the outcome's names.
  void resolve(NodeId node, const Outcome &outcome);
  void fireExternal(EventId event);
  /// For an idle node: it is ready, whatever it still waits for.
  void force(NodeId node);
  /// Ends a running block's steps with nothing fired. `culprit`, if given, counts as resolved.
  void cancelSteps(NodeId block, NodeId culprit = {});
  /// Whether the block is running, and none of its steps is running or can start.
  bool isDone(NodeId block) const;

  State stateOf(NodeId node) const { return nodes[node].state; }
  bool isPending(NodeId node) const {
    return stateOf(node) == State::Ready || stateOf(node) == State::Running;
  }
  /// Whether the node is ready or running, or may yet be.
  bool mayStillResolve(NodeId node) const;
  /// Whether the step has yet to end, in this run of its block or a later one.
  bool mayStillRun(NodeId step) const;
  /// Whether the node is a declare of arguments that becomes ready when its proposal does.
  bool startsWithProposal(NodeId node) const { return deferredArguments.contains(node); }
  bool hasFired(EventId event) const { return events[event].fired; }
  /// The node that first fired the event; none for the host.
  NodeId firedBy(EventId event) const { return events[event].by; }
  /// Equal texts mean that the acts will go on alike, given the same outcomes.
  std::string stateOfActs() const;

private:
  struct NodeState {
    uint32_t missing = 0;
    /// How often the node became ready.
    uint32_t runs = 0;
    /// The number of the resolution that last made the node ready.
    uint64_t readyAt = 0;
    State state = State::Idle;
    /// An observed event fired again while the node was busy.
    bool again = false;
  };

  struct EventState {
    NodeId by;
    bool fired = false;
    /// Something other than `by` has fired the event too.
    bool shared = false;
    /// The event is the yes of a question that has since been answered otherwise.
    bool revoked = false;
  };

  struct ScopeState {
    /// How many of the scope's nodes are ready or running.
    uint32_t busy = 0;
  };

  void enter(ScopeId scope);
  void makeReady(NodeId node);
  void fire(EventId event, NodeId by);
  void revoke(EventId event);
  void fireAgain(EventId event);

  const Graph &graph;
  Table<Node, NodeState> nodes;
  Table<Event, EventState> events;
  Table<Scope, ScopeState> scopes;
  /// The observers of each event that may still repeat, so that firing again skips all others.
  std::map<EventId, std::vector<NodeId>> repeaters;
  std::set<NodeId> deferredArguments;
  std::vector<NodeId> ready;
  uint64_t resolutions = 0;
};

} // namespace dialc
