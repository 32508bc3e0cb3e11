// The host of a session for `dialc run`: it shows, asks or starts each task, and keeps the log.
#pragma once

#include "Executors/StepRunner.h"
#include "Mcp/Servers.h"
#include "Session/Reply.h"
#include "Session/ScriptedAnswers.h"
#include "Store/Journal.h"
#include "Terminal/Prompter.h"
#include "Trace.h"

namespace dialc {

/// A `--set` or a `--secret`.
struct HostValue {
  std::string key, text;
  bool isSecret = false;
};

struct RunOptions {
  /// ID=VALUE, as on the command line.
  std::vector<std::string> answers;
  std::vector<HostValue> values;
  SessionOptions session;
  ExecutorOptions executors;
  /// With no path, no state is kept.
  JournalOptions state;
  /// From `--action-executor`.
  std::string actionCommand;
  std::string tracePath, replyPath;
  ReplyStyle replyStyle;
  unsigned jobs = 8;
  double stepTimeout = 600;
  bool retry = false;
};

/// With no path, nothing is made or written. A new file has mode 600.
Error saveReply(StringRef path, function_ref<std::string()> make);

class Runner {
public:
  /// The turn has one envelope. The run uses the servers' loop.
  Runner(const Compilation &compilation, ValidTurn turn, const RunOptions &options, Console console,
         McpServers &servers);

  /// Checks the flags and the steps, and restores the session. Nothing runs, and nothing is stored.
  /// A turn that has ended is an error, and its reply is written again.
  Error prepare();
  /// An error means that the state, the trace or the reply could not be written.
  Expected<Status> run();
  /// The signal that ended the run, or 0.
  int signal() const { return caughtSignal; }

private:
  Error restore();
  Error applyValues();
  /// The settings of the steps and actions that may still run.
  HostSettings collectSettings() const;
  Error checkTurn();
  Error writeReply(function_ref<std::string()> make) const {
    return saveReply(options.replyPath, make);
  }
  Error checkEarlierRun();

  static Time readClock();
  void watchSignals();
  void onSignal(int number);
  void stop(StringRef reason);
  bool isBusy() const;
  /// Whether so much output is unwritten that what makes more has to wait.
  bool isOutputBehind() const;
  void sleep();
  std::optional<Task> nextTask();
  void advance();
  void pollAndFlush();
  /// Passes the session's new entries to the trace and the journal.
  void drainLog();
  void commit(bool durably);
  Error finish();

  void start(const ShowTask &task);
  void start(const AskTask &task);
  void start(const SyntaxTask &task);
  void start(const BlockTask &task);
  void start(const StepTask &task);
  void start(const ActionTask &task);
  void start(const InterruptedTask &task);
  void start(const CancelTask &task);
  void start(const SaveTask &task);
  /// Gives the session an answer, or notes that the node waits for one.
  Error answer(NodeId node, std::optional<Resolution> given);
  void startProcess(NodeId node, function_ref<Error(Process::OnOutput, Gate)> launch);
  /// Whether an MCP server is to carry out the step or the proposal.
  bool goesToServer(NodeId node) const;
  Error checkServer(NodeId step) const;
  void callTool(NodeId node, StringRef arguments);
  void finishEndedCalls();
  size_t runningCount() const { return steps->runningCount() + calls.size(); }
  void finishEndedSteps();
  void finishStep(NodeId step, const StepResult &result);

  const Compilation &compilation;
  ValidTurn turn;
  const Graph &graph = turn.graph();
  const RunOptions &options;
  const bool dryRun = options.session.dryRun;
  McpServers &servers;
  EventLoop &loop = servers.loop;
  /// The session's, once it has the host's values.
  Secrets secrets = options.session.secrets;
  Screen screen;
  ScriptedAnswers script{secrets};
  Trace trace{graph};
  std::unique_ptr<Journal> journal;
  /// `prepare` sets the next three members.
  std::optional<Session> session;
  std::optional<RunReporter> reporter;
  std::optional<StepRunner> steps;
  std::map<NodeId, std::unique_ptr<McpCall>> calls;

  std::optional<Prompter> prompter;
  std::vector<Handle<uv_signal_t>> signals;
  Timer deadlineTimer{loop}, exitTimer{loop};
  /// The clock, as it was last given to the session.
  Time now = 0;
  WaitReasons reasons;
  /// Why the run was stopped. Once there is a reason, nothing more starts.
  std::string stopReason;
  int caughtSignal = 0;
  /// Only output is left to write.
  bool finished = false;
  std::string journalFailure;
};

/// Ends the process as the signal would have, so that a shell that runs dialc in a loop stops too.
void endBySignal(int number);

} // namespace dialc
