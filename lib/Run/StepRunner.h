// Starts steps with their files and their environment, and collects them when they end.
#pragma once

#include "Run/Executors.h"

namespace dialc {

class StepRunner {
public:
  StepRunner(EventLoop &loop, const Graph &graph, const ExecutorOptions &options,
             const Context &context, double timeout)
      : loop(loop), graph(graph), options(options), context(context), timeout(timeout) {}
  StepRunner(const StepRunner &) = delete;
  StepRunner &operator=(const StepRunner &) = delete;
  ~StepRunner();

  /// Returns its process group. An error is why the step fails, unrun.
  Expected<int> start(NodeId step, const std::string &directory, Process::OnOutput onOutput);
  /// Removes the steps that have ended, and gives their results.
  std::vector<std::pair<NodeId, StepResult>> takeFinished();
  void stopAll(StringRef reason);
  void pauseOutput(bool pause);
  size_t runningCount() const { return running.size(); }

private:
  struct Running {
    std::unique_ptr<Process> process;
    std::string directory;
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

  /// A private folder, made when it is first needed.
  std::string scratch;
  size_t fileCount = 0;
  std::optional<size_t> contextVersion;
  std::shared_ptr<const std::string> contextFile;
  std::map<std::string, std::optional<std::string>> variables;
  std::vector<std::string> environment;
};

} // namespace dialc
