// The outcome rules: which outcomes a node has, and which names each fires. The passes, the plan
// and the interpreter all go by these.
#pragma once

#include "IR/Graph.h"

namespace dialc {

struct Outcome {
  /// "yes", "failure"; for an option, "choice".
  StringRef kind;
  Condition condition;
  /// The failure is an error in a query that was to tell whether there are rows. It has not told,
  /// so a name that says there are none does not fire.
  bool isQueryError = false;

  /// Whether a name with this condition fires.
  bool fires(Condition when) const;
};

/// Whether every outcome that meets `given` also meets `wanted`.
inline bool implies(Condition given, Condition wanted) {
  bool meetsSide = given.side == wanted.side ||
                   (given.side == Side::CommandTimeout && wanted.side == Side::Negative);
  return meetsSide && (!wanted.option || wanted.option == given.option);
}

inline bool Outcome::fires(Condition when) const { return implies(condition, when); }

/// Whether one outcome of a node can meet both.
inline bool compatible(Condition a, Condition b) { return implies(a, b) || implies(b, a); }

inline bool canFire(const Yield &yield) { return yield.when.side != Side::Never; }

/// The condition of a name that belongs to the option.
inline Condition conditionOf(const Graph &graph, OptionId option) {
  return {graph[option].enabled ? graph[option].side : Side::Never, option};
}

/// Whether the node resolves in just one way, and so fires all of its names.
bool hasOneOutcome(const Node &node);

/// The positive outcomes come first. A choice has one for each enabled option.
SmallVector<Outcome, 3> outcomesOf(const Graph &graph, NodeId node);

/// The outcome on that side that is no option and no timeout: "success" or "failure", "yes" or
/// "no".
Outcome outcomeOn(const Graph &graph, NodeId node, Side side);
/// How an ask with a `timeout`, a step or a block ends when its time is up. A step or a block that
/// has no name just for that simply fails.
Outcome timeoutOutcome(const Graph &graph, NodeId node);

/// How a proposal ends when its action fails.
inline constexpr Outcome actionFailure = {"failed", {Side::ActionFailure}};

std::optional<Outcome> outcomeNamed(const Graph &graph, NodeId node, StringRef name);

/// The outcome's name in the plan and the trace: "yes", "choice:blue".
std::string nameOf(const Graph &graph, const Outcome &outcome);

/// Calls `visit` with each yield that the outcome fires, an option's own first.
void forEachFired(const Graph &graph, NodeId node, const Outcome &outcome,
                  function_ref<void(const Yield &)> visit);

/// For a message: "is answered no", "fails".
std::string describeCondition(const Graph &graph, const Yield &yield);

} // namespace dialc
