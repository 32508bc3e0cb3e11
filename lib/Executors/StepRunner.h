// Starts steps with their files and their environment, and collects them when they end.
#pragma once

#include "Executors/Process.h"
#include "Executors/PythonSyntax.h"

namespace dialc {

/// For before the event loop is made, since libuv aborts or hangs without its descriptors.
Error checkDescriptorsForLoop();
/// For once all of a run's files and servers are open. Later steps can wait for earlier ones, but
/// the first has none to wait for.
Error checkDescriptorsForStep(bool hasGate);

class StepRunner {
public:
  /// `scratch` is the path for a private folder, which is made when it is first needed.
  StepRunner(EventLoop &loop, const Graph &graph, const ExecutorOptions &options,
             const Context &context, double timeout, std::string scratch)
      : loop(loop), graph(graph), options(options), context(context), timeout(timeout),
        scratch(std::move(scratch)) {}

  /// When false, a step should wait until another has ended.
  bool hasDescriptorsForStep() const;
  std::vector<std::string> checkSyntax(const SyntaxTask &task) {
    return findSyntaxFaults(task.scripts, scratch);
  }

  /// An error is why the step fails, unrun. The gate is given its process group.
  Error start(const StepTask &task, Process::OnOutput onOutput, Gate gate = {});
  /// As `start`, for a shell command of the user's own, which reads `input`.
  Error startCommand(NodeId node, StringRef command, StringRef input, Process::OnOutput onOutput,
                     Gate gate = {});
  /// Removes the steps that have ended, and gives their results.
  std::vector<std::pair<NodeId, StepResult>> takeFinished();
  /// Does nothing unless the node is running.
  void stop(NodeId node, StringRef reason);
  /// For when no step is running any more.
  void removeScratch();
  void pauseOutput(bool pause);
  size_t runningCount() const { return running.size(); }

private:
  struct Running {
    std::unique_ptr<Process> process;
    /// The files that last as long as the step.
    std::vector<ScratchFile> files;
    /// Where a step that ends in `cd` leaves its directory; or null.
    ScratchFile directoryFile;
    /// Where a `sql` step leaves its rows; or null.
    ScratchFile rowsFile;
  };

  Error updateEnvironment();
  Error launch(NodeId node, Launch launch, Spawn request, Running added);

  EventLoop &loop;
  const Graph &graph;
  const ExecutorOptions &options;
  const Context &context;
  double timeout;
  ScratchFolder scratch;
  std::map<NodeId, Running> running;

  /// The version of the context from which the two members below were made.
  std::optional<size_t> contextVersion;
  ScratchFile contextFile;
  Environment environment;
};

} // namespace dialc
