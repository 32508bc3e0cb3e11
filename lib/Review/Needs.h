// Proves what a node needs before it starts, and finds runs that reach a node or an outcome.
#pragma once

#include "Basic/Failure.h"
#include "IR/Outcomes.h"

namespace dialc {

/// One outcome of one node, which a rule writes as `go=yes` or `build/make=failure`.
struct Need {
  NodeId node;
  Outcome outcome;

  /// A step or a block that runs out of time has failed too.
  bool isMetBy(NodeId ended, const Outcome &how) const;
};

/// Finds a node by its full id. The error offers a near id.
Expected<NodeId> readNodeId(const Graph &graph, StringRef id);
/// An option may be given by its bare value. The error offers a near id or outcome.
Expected<Need> readNeed(const Graph &graph, StringRef text);
std::string nameOf(const Graph &graph, const Need &need);

/// What the host does: it ends a question or a step, or else fires an event.
struct Move {
  NodeId node;
  /// A step may have the kind "timeout" although only its block has a name for that.
  Outcome outcome;
  EventId event;
};

/// The moves of a run that a session has gone through, in order. A node that repeats has one for
/// each time that it ends. A question with no move stays open.
using Run = std::vector<Move>;

struct FoundRun {
  enum class Kind : uint8_t { Found, Impossible, Undecided };
  Kind kind;
  /// It ends as soon as it has reached what was asked for.
  Run run;
};

/// A run in which the node starts; or, with an outcome, in which it ends that way.
FoundRun findRun(const Graph &graph, const Options &options, NodeId node,
                 std::optional<Outcome> outcome = {});

struct RuleVerdict {
  enum class Kind : uint8_t { Holds, NeverStarts, Undecided, Broken };
  Kind kind;
  /// For a broken rule: the first need that the node can start without, and a run that shows it.
  /// The run goes on past that start, and keeps clear of the need where it can.
  Need unmet;
  Run counterExample;
};

/// Whether the node can start, and starts only once each need has been met, whatever the answers,
/// the results, the host's events and their order. `options.joinBudget` limits each search.
RuleVerdict decideRule(const Graph &graph, const Options &options, NodeId node,
                       ArrayRef<Need> needs);

} // namespace dialc
