// A dry session that makes the moves it is given, and watches for a goal.
#pragma once

#include "Review/Needs.h"
#include "Session/Session.h"

namespace dialc {

inline bool isSame(const Outcome &a, const Outcome &b) {
  return a.kind == b.kind && a.condition == b.condition;
}

/// The node is to start, or to end with `outcome`, before `avoided` is met.
struct Goal {
  NodeId node;
  std::optional<Outcome> outcome;
  std::optional<Need> avoided;
};

class Budget {
public:
  explicit Budget(uint64_t steps) : left(steps) {}
  void spend(uint64_t steps) { left -= std::min(left, steps); }
  bool isSpent() const { return left == 0; }

private:
  uint64_t left;
};

/// Each block is permitted at once. No run is lost by that, since its steps can end at any time.
class Rehearsal : private Session {
public:
  enum class Progress : uint8_t { Open, Reached, Missed };

  /// The block `forced` starts at once, whatever it waits for.
  Rehearsal(const Graph &graph, Goal goal, Budget &budget, NodeId forced = {});

  /// A move's node must be open.
  void play(const Move &move);

  using Session::record;
  /// It stays as it is once it is not Open.
  Progress progress() const { return reached; }
  const Run &moves() const { return played; }
  /// The questions and steps in the order in which they were handed out, ended or not.
  ArrayRef<NodeId> handedOut() const { return history; }
  /// The questions and steps that wait for a move.
  const std::set<NodeId> &open() const { return waiting; }
  /// None if the block is not running.
  NodeId firstOpenStep(NodeId block) const;
  uint32_t timesEnded(NodeId node) const { return endings[node]; }

private:
  void advance();
  void watch(const LogEntry &entry);

  Goal goal;
  Budget &allowance;
  Progress reached = Progress::Open;
  Run played;
  std::vector<NodeId> history;
  std::set<NodeId> waiting;
  Table<Node, uint32_t> endings;
};

} // namespace dialc
