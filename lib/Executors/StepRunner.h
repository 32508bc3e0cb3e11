// Starts steps with their files and their environment, and collects them when they end.
#pragma once

#include "Executors/Executors.h"

namespace dialc {

class StepRunner {
public:
  /// `scratch` is the path for a private folder, which is made when it is first needed.
  StepRunner(EventLoop &loop, const Graph &graph, const ExecutorOptions &options,
             const Context &context, double timeout, std::string scratch)
      : loop(loop), graph(graph), options(options), context(context), timeout(timeout),
        scratch(std::move(scratch)) {}
  StepRunner(const StepRunner &) = delete;
  StepRunner &operator=(const StepRunner &) = delete;
  ~StepRunner() { removeScratch(); }

  /// Returns its process group. An error is why the step fails, unrun.
  Expected<int> start(const StepTask &task, Process::OnOutput onOutput);
  /// Likewise, for a shell command of the user's that reads `input`.
  Expected<int> startCommand(NodeId node, const std::string &command, StringRef input,
                             Process::OnOutput onOutput);
  /// Removes the steps that have ended, and gives their results.
  std::vector<std::pair<NodeId, StepResult>> takeFinished();
  void stopAll(StringRef reason);
  /// For when no step is running any more.
  void removeScratch();
  void pauseOutput(bool pause);
  size_t runningCount() const { return running.size(); }

private:
  struct Running {
    std::unique_ptr<Process> process;
    /// By name.
    std::map<StringRef, std::string> files;
    /// Shared by the steps that started while the context was the same.
    std::shared_ptr<const std::string> contextFile;
  };

  Expected<std::string> writeFile(StringRef name, StringRef content);
  Error updateEnvironment();
  Error checkVariables(StringRef text, const Executor &executor) const;

  EventLoop &loop;
  const Graph &graph;
  const ExecutorOptions &options;
  const Context &context;
  double timeout;
  std::map<NodeId, Running> running;
  /// Those that have ended, and whose pipes are still open.
  std::vector<std::unique_ptr<Process>> lingering;

  std::string scratch;
  size_t fileCount = 0;
  std::optional<size_t> contextVersion;
  std::shared_ptr<const std::string> contextFile;
  std::map<std::string, std::optional<std::string>> variables;
  std::vector<std::string> environment;
};

} // namespace dialc
