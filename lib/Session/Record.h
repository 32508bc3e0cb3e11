// What has happened in a turn, as the console, the trace and the reply see it. It holds no secret.
#pragma once

#include "Session/ActionRecord.h"
#include "Session/Context.h"
#include "Session/Scheduler.h"

#include "llvm/ADT/StringMap.h"

#include <memory>
#include <set>

namespace dialc {

/// Milliseconds since 1970, by the host's clock.
using Time = int64_t;

/// What is kept of a StepResult.
struct StepRecord {
  std::optional<int> exit;
  std::string out, err;
  std::string problem;
  /// Where the steps that follow from it run; empty for the host's own working folder.
  std::string directory;
  /// Why `out` is not the true output.
  Flaw flaw = Flaw::None;
  bool timedOut = false;
  /// The result of a `sql` step that a reference names, as `Rows::toJson` gives it; or empty.
  std::string rows;
};

struct Resolution {
  Outcome outcome;
  /// An answer, a declared value, a chosen card, or the arguments of an accepted proposal.
  Value value;
  /// Set for a step or an action, unless a dry run only pretended to run it.
  std::optional<StepRecord> step;
  /// Set for a proposal.
  std::optional<ActionRecord> action;

  bool isPositive() const { return outcome.condition.side == Side::Positive; }
};

/// Where a node that is ready or running stands with the host.
enum class Phase : uint8_t {
  Idle,
  /// A block waits for the check of its syntax.
  Checking,
  /// A question waits for its answer, or a block for consent.
  Offered,
  /// A person has refused a block their consent, and may yet give it.
  Declined,
  /// The steps of a block may start.
  Permitted,
  /// A proposal has its yes, and its action has not started.
  Accepted,
  /// A step or an action is with the host.
  Working,
  /// A step or an action started, and nobody is at work on it any more.
  Interrupted,
};

/// All but `isActionable` is cleared when the node resolves.
struct NodeState {
  /// A proposal that is more than a mere suggestion.
  bool isActionable = false;
  Phase phase = Phase::Idle;
  bool isQueued = false;
  /// The version of the host's values under which a question was last asked.
  uint32_t hostVersion = 0;
  std::optional<Time> deadline;
  /// What a yes would be to: the arguments of a proposal, or the values in a block's commands.
  std::string shown;
  /// The yes of a proposal; or how a dry run ends a block.
  std::unique_ptr<Resolution> answer;

  bool awaitsConsent() const { return phase == Phase::Offered || phase == Phase::Declined; }
  bool isUnfinished() const { return phase == Phase::Working || phase == Phase::Interrupted; }
};

enum class Status : uint8_t { Ok, Failed, Waiting };
StringRef nameOf(Status status);

struct Record {
  Record(const Graph &graph, bool externalsHaveFired)
      : graph(graph), scheduler(graph, externalsHaveFired), nodes(graph.nodes.size()) {}

  /// The nodes that never started, but for the steps of such a block.
  std::vector<NodeId> skipped() const;
  /// The nodes that are ready or running. A mere suggestion holds nothing up, and is not one.
  std::vector<NodeId> waiting() const;
  /// The names that a node still waits for.
  std::vector<StringRef> missing(NodeId node) const;
  /// The steps, blocks or actions of the scope that failed, and that no fallback has recovered.
  std::vector<NodeId> failures(ScopeId scope) const;
  /// A failure counts before what is still waiting.
  Status status() const;
  /// The block's steps that have not resolved in its present run, or all if it has yet to start.
  std::vector<NodeId> stepsToRun(NodeId block) const;
  /// Whether a question or a request for consent is open. A mere suggestion holds nothing up.
  bool hasOpenQuestion() const;
  /// Whether the turn can go no further with no question open, and something has ended that only
  /// the model can act on: an answer, a block or an action that no act observed, or one that was
  /// interrupted.
  bool needsReply() const;

  const Graph &graph;
  Scheduler scheduler;
  Table<Node, NodeState> nodes;
  /// The last resolution of each step, and of each act that has more than one outcome.
  std::map<NodeId, Resolution> resolutions;
  /// What safe fixes have mended in the model's text, masked.
  std::vector<std::string> mendedFaults;
  /// The host gave up on the turn, as after Ctrl-C.
  bool stopped = false;
};

/// The members `node` and `outcome`, and those that the resolution has of `value`, `exit`,
/// `stdout`, `stderr` and `error`, and of an action's record.
void writeResolution(JsonWriter &json, const Graph &graph, NodeId node,
                     const Resolution &resolution);

/// Finds nodes by their full ids, and a proposal also by what the reply calls it.
class NodeIndex {
public:
  explicit NodeIndex(const Graph &graph) : graph(graph) {}
  NodeId find(StringRef id);

private:
  const Graph &graph;
  llvm::StringMap<NodeId> nodes;
};

} // namespace dialc
