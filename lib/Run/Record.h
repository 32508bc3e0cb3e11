// What happened in a run, as the console, the trace, the journal and the reply all see it.
#pragma once

#include "Basic/JsonWriter.h"
#include "Run/Scheduler.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {

struct StepResult {
  /// As a shell gives it: 128 and the number, for a signal. Not set if no process ran.
  std::optional<int> exit;
  std::string out, err;
  /// Why it failed, where the exit status does not say.
  std::string problem;
  /// Where the steps that follow from it run; empty for dialc's own working folder.
  std::string directory;

  bool succeeded() const { return exit == 0 && problem.empty(); }
};

struct Resolution {
  Outcome outcome;
  /// An answer or a declared value, as JSON; empty if there is none.
  std::string value;
  /// Not set for an act, or in a dry run.
  std::optional<StepResult> step;
};

enum class Status : uint8_t { Ok, Failed, Waiting };
StringRef nameOf(Status status);

struct Record {
  explicit Record(const Graph &graph) : graph(graph), scheduler(graph) {}

  /// The nodes that never started, but for the steps of such a block.
  std::vector<NodeId> skipped() const;
  /// The names that a node still waits for.
  std::vector<StringRef> missing(NodeId node) const;
  Status status() const;

  const Graph &graph;
  Scheduler scheduler;
  /// The last resolution of each step, and of each act that has more than one outcome.
  std::map<NodeId, Resolution> resolutions;
  /// What each node that cannot go on needs.
  std::map<NodeId, std::string> waiting;
  /// The signal that ended the run, or 0.
  int signal = 0;
};

/// The members `node` and `outcome`, and those that the resolution has of `value`, `exit`,
/// `stdout`, `stderr` and `error`.
void writeResolution(JsonWriter &json, const Graph &graph, NodeId node,
                     const Resolution &resolution);

/// Finds nodes by their full ids.
class NodeIndex {
public:
  explicit NodeIndex(const Graph &graph) : graph(graph) {}
  NodeId find(StringRef id);

private:
  const Graph &graph;
  llvm::StringMap<NodeId> nodes;
};

} // namespace dialc
