// Runs a turn: the scheduler says what is ready, and this shows it, asks it or starts it.
#pragma once

#include "Run/Answers.h"
#include "Run/Journal.h"
#include "Run/Narrator.h"
#include "Run/Prompter.h"
#include "Run/StepRunner.h"
#include "Run/Trace.h"

#include <set>

namespace dialc {

struct RunOptions {
  /// ID=VALUE and KEY=VALUE, as on the command line.
  std::vector<std::string> answers, sets;
  /// The envs whose steps may run unasked.
  std::set<std::string, std::less<>> allowed;
  ExecutorOptions executors;
  std::string statePath;
  unsigned jobs = 8;
  double stepTimeout = 600;
  bool dryRun = false;
  bool fresh = false;
  bool retry = false;
};

class Interpreter {
public:
  /// The graph must have no errors.
  Interpreter(const Graph &graph, const RunOptions &options, Console console);

  /// Checks the flags and the steps, and replays the journal. Nothing runs, and nothing is written.
  Error prepare();
  /// `traceOut` may be null. An error means that the journal could not be written.
  Error run(raw_ostream *traceOut);
  const Record &result() const { return record; }

private:
  using State = Scheduler::State;

  Error replay();
  Error applySets();
  void watchSignals();
  void onSignal(int number);
  void stopRun(StringRef reason);
  void commit(bool durably);

  bool isBusy() const;
  void sleep();
  void finishEndedSteps();
  void advance();
  void keepUp();
  void enqueue(NodeId node);
  void startAct(NodeId act);
  void startQuestion(NodeId act);
  void requestBlock(NodeId block);
  void startBlock(NodeId block);
  void startStep(NodeId step);
  Expected<std::string> directoryFor(NodeId step) const;
  void finishStep(NodeId step, StepResult result);
  void finishIfDone(NodeId block);

  /// These two change the scheduler, the record and the context, and so serve the replay too.
  void applyStart(NodeId node);
  void applyResolution(NodeId node, Resolution resolution);
  void start(NodeId node);
  void resolve(NodeId node, Resolution resolution);
  /// An ask that ends with no answer unsets its key, so that no earlier value passes for one.
  StringRef keyOf(NodeId node) const { return graph[node].item->value("context-key"); }

  const Graph &graph;
  const RunOptions &options;
  EventLoop loop;
  Screen screen;
  Record record;
  Scheduler &scheduler = record.scheduler;
  NodeIndex index{graph};
  Context context;
  Script script;
  std::optional<Journal> journal;
  Trace trace{graph};
  Narrator narrator{screen, graph, context, options.dryRun};

  std::vector<Handle<uv_signal_t>> signals;
  Timer lastWords{loop};
  std::optional<Prompter> prompter;
  StepRunner runner{loop, graph, options.executors, context, options.stepTimeout};

  /// What is ready. Declares go first and steps last, so that they see every value.
  std::deque<NodeId> declares, acts, steps;
  std::set<NodeId> consented;
  /// Once set, nothing more starts or resolves.
  bool stopping = false;
  /// Only output is left to write.
  bool finished = false;
  std::string journalFailure;
};

/// Ends the process as the signal would have, so that a shell that runs dialc in a loop stops too.
void endBySignal(int number);

} // namespace dialc
