// Finds a run that reaches a goal, or shows that there is none.
#pragma once

#include "Review/Rehearsal.h"

#include <map>

namespace dialc {

/// The join search goes first. It allows all that a run can do, so its no is a proof, and its yes
/// comes with outcomes to try in a session. Where those do not get there, as in some loops, the
/// session's runs are searched, over the acts that can lead to the goal.
class RunFinder {
public:
  RunFinder(const Graph &graph, const Options &options, Goal goal);

  FoundRun find();
  /// Carries a run that `find` gave to its end. Of the questions, only the avoided one is answered.
  Run playOn(const Run &run);

private:
  /// The steps of a block that do not succeed, and how they end.
  using Way = std::map<NodeId, Outcome>;
  using Choices = function_ref<std::vector<Move>(const Rehearsal &)>;

  bool isAvoided(NodeId node, const Outcome &outcome) const;
  bool holdsAvoided(NodeId block) const;
  bool canEnd(NodeId node, const Outcome &outcome);
  bool findGuide();
  std::optional<Outcome> guidedOutcome(NodeId node);
  std::vector<EventId> hostEventsOf(NodeId node) const;
  std::optional<Run> followGuide();
  std::optional<Run> searchActs();

  const std::optional<Way> &wayTo(NodeId block, const Outcome &outcome);
  std::optional<Way> searchSteps(NodeId block, const Goal &inner);
  std::vector<Move> stepMoves(const Rehearsal &rehearsal, NodeId step, const Goal &inner);

  void playAct(Rehearsal &rehearsal, const Move &move);
  void playBlock(Rehearsal &rehearsal, NodeId block, const Way &way) const;
  std::optional<Run> explore(const Goal &wanted, NodeId forced, Choices choicesIn);

  const Graph &graph;
  const Options &options;
  Goal goal;
  /// The goal's node, or its block.
  NodeId goalAct;
  Budget budget;
  /// The outcomes that the join search chose.
  std::map<NodeId, Condition> guide;
  /// How the goal's block gets to the goal once it has started.
  std::optional<Way> lastWay;
  std::map<std::pair<NodeId, Side>, std::optional<Way>> ways;
};

} // namespace dialc
