// What has happened in a turn, as the console, the trace and the reply see it. It holds no secret.
#pragma once

#include "Session/ActionRecord.h"
#include "Session/Context.h"
#include "Session/Scheduler.h"

#include "llvm/ADT/StringMap.h"

#include <set>

namespace dialc {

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

enum class Status : uint8_t { Ok, Failed, Waiting };
StringRef nameOf(Status status);

struct Record {
  Record(const Graph &graph, bool externalsHaveFired)
      : graph(graph), scheduler(graph, externalsHaveFired) {}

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

  const Graph &graph;
  Scheduler scheduler;
  /// The last resolution of each step, and of each act that has more than one outcome.
  std::map<NodeId, Resolution> resolutions;
  /// The running blocks whose steps may start.
  std::set<NodeId> permitted;
  /// The proposals that the host can carry out, which are more than mere suggestions.
  std::set<NodeId> actionable;
  /// The host gave up on the turn, as after Ctrl-C.
  bool stopped = false;
};

/// The members `node` and `outcome`, and those that the resolution has of `value`, `exit`,
/// `stdout`, `stderr` and `error`, and of an action's record.
void writeResolution(JsonWriter &json, const Graph &graph, NodeId node,
                     const Resolution &resolution);

/// The members `status` and `waiting`.
void writeStatus(JsonWriter &json, const Record &record);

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
