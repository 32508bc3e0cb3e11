// What a turn does, with no I/O, clock or thread. A host takes tasks and reports their results.
#pragma once

#include "Frontend/ValidTurn.h"
#include "Session/Answers.h"
#include "Session/Consent.h"
#include "Session/HostValues.h"
#include "Session/Outbox.h"
#include "Session/OutputBudget.h"

namespace dialc {

/// Why a turn cannot run on this host.
struct Refusal {
  enum class Lack : uint8_t { Other, Variable, Reference, Carrier };
  std::string message;
  Lack lack = Lack::Other;
};

/// A call that returns an error has changed nothing. All that changes the turn goes into the log,
/// and a session that replays the log is in the same state, less consent and secrets.
class Session {
public:
  /// The turn must have one envelope, and its compilation must outlive the session.
  Session(ValidTurn turn, SessionOptions options) : Session(turn.graph(), std::move(options)) {
    for (const std::string &fault : turn.mendedFaults())
      this->turn.mendedFaults.push_back(secrets().mask(fault));
  }
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  /// Applies an entry of an earlier log, before the first `next`. It is not logged again.
  Error replay(const LogEntry &entry);
  /// In place of `replay`, takes over the log of the turn that this one corrects, and logs what
  /// still holds of it. Each command that had started counts as started, or else it is an error.
  /// Questions that no longer fit are asked again. After an error, discard the session.
  Error adopt(ArrayRef<EarlierEntry> entries);
  /// The whole log as text, with a version. Not for a host that calls `takeLog`.
  const std::string &save();
  /// Replays what `save` gave, in a new session of the same turn. After an error, discard it.
  Error restore(StringRef saved);
  /// The entries since the last call, for a host that keeps them itself.
  std::vector<LogEntry> takeLog() { return std::exchange(log, {}); }

  /// A value from the host, which nothing in the turn replaces. It is an error to change one after
  /// a yes. With `isSecret` the log does not get it; have it in the options' secrets too.
  Error set(StringRef key, StringRef json, bool isSecret = false);
  /// Logs a digest of each setting. It is an error to change one while a yes is in force.
  Error useSettings(const HostSettings &settings);
  /// For once the host has given its values, and before the first `next`. `checkStep` says why the
  /// host could not run a step.
  std::optional<Refusal> findRefusal(function_ref<Error(NodeId)> checkStep) const;

  /// Resolves the asks whose deadline has come, and hands out one thing that is ready. Declares
  /// come first and steps last, so that they see every value. At most `jobs` steps and actions run
  /// at once.
  std::optional<Task> next(Time now, size_t jobs = SIZE_MAX);
  /// When `next` should be called again, even if nothing else happens.
  std::optional<Time> nextDeadline() const;

  /// `answer` comes from Session/Answers.h.
  Error answer(NodeId node, Resolution answer, Time now);
  /// The part of `answer`'s checks that can be made before the question is handed out.
  Error checkAnswer(NodeId node, const Resolution &answer) const;
  /// Lets the steps of a BlockTask start; if their values have changed since, the task comes again.
  /// A dry run may say how the block ends if its steps succeed.
  Error permit(NodeId block, std::optional<Outcome> pretended = {});
  /// The person has said no to a BlockTask. The block goes on waiting, and fires no name.
  Error decline(NodeId block);
  /// Ends a SyntaxTask, with the fault of each script, or an empty text. After a fault the block
  /// fails with no step run.
  Error checked(NodeId block, ArrayRef<std::string> faults);
  /// `finish`, `pretend` and `retry` take a step or an action.
  Error finish(NodeId node, const StepResult &result);
  Error pretend(NodeId node, const Outcome &outcome);
  /// What was interrupted is handed out again. If it can no longer run, it stays interrupted.
  Error retry(NodeId node);
  /// For an event that was compiled as external.
  Error fire(StringRef event);
  /// Ends a SaveTask. A host that could not save calls `stop` first.
  Error saved();
  /// The turn counts as failed. From now on `next` gives only a CancelTask or a SaveTask.
  void stop();

  NodeId find(StringRef id) { return index.find(id); }
  const Record &record() const { return turn; }
  /// With secrets as they are, for executors.
  const Context &context() const { return values.context; }
  const Secrets &secrets() const { return options.secrets; }
  const Binder &binder() const { return binding; }
  const HostDescription *host() const { return options.host.get(); }

protected:
  /// For dry sessions that only explore a graph, which may have dead nodes.
  Session(const Graph &graph, SessionOptions options);

private:
  using State = Scheduler::State;
  using Type = LogEntry::Type;

  // Session.cpp
  std::optional<Task> prepare(Time now, size_t jobs);
  void queueReady();
  void enqueue(NodeId node);
  NodeId takeQueued(std::deque<NodeId> &queue);
  void enter(NodeId node, Phase phase);
  void dropTaskOf(NodeId node);
  void withdraw(NodeId node, CancelTask::Reason reason);
  std::optional<Task> startAct(NodeId act, Time now);
  LogEntry resolutionOfDeclare(NodeId act);
  std::optional<Task> declare(NodeId act);
  StringRef keySetBy(NodeId node) const;
  void resolve(NodeId node, Resolution resolution);

  // Blocks.cpp
  std::optional<Task> offerBlock(NodeId block);
  Error requireOffered(NodeId block) const;
  void startBlock(NodeId block);
  void refuse(NodeId step, std::string problem);
  void reviewOffers(NodeId resolved);
  std::optional<Task> startStep(NodeId step);
  void finishStep(NodeId step, StepResult result);
  void finishIfDone(NodeId block);

  // Proposals.cpp
  bool isActionable(NodeId node) const;
  std::optional<Task> offerProposal(NodeId node);
  Error accept(NodeId node, Resolution answer);
  /// Why an accepted proposal cannot be called, if it cannot.
  std::optional<ActionRecord> prepareCall(NodeId node);
  std::optional<Task> callAction(NodeId node);
  void finishAction(NodeId node, const StepResult &result);

  // Replay.cpp
  /// Applies the entry with its true values, and logs it masked.
  void commit(LogEntry entry);
  void apply(const LogEntry &entry);
  void applyStart(NodeId node);
  void applyResolution(const LogEntry &entry);
  bool canReplay(const LogEntry &entry) const;
  EventId findExternal(StringRef name) const;

  // Admission.cpp
  Error checkChange(StringRef key) const;

  // Adoption.cpp
  /// Returns whether the entry fits this turn.
  bool adoptEntry(LogEntry entry, const std::set<NodeId> &startedCommands);

  const Graph &graph;
  SessionOptions options;
  NodeIndex index{graph};
  Record turn;
  Scheduler &scheduler = turn.scheduler;
  Table<Node, NodeState> &nodes = turn.nodes;
  Values values;
  Binder binding{turn, values, options};
  Consent consent{turn, binding, options};
  HostValues given{graph, binding, values.context, options.secrets};
  OutputBudget budget;
  Outbox<Task> outbox{options.saves};

  /// The entries that neither `save` nor `takeLog` has taken, and the text of those that `save`
  /// has.
  std::vector<LogEntry> log;
  std::string savedLog;

  /// These only index `nodes`: the queued ones by kind, the deadlines, and those that are Working.
  std::deque<NodeId> declares, acts, work;
  std::set<std::pair<Time, NodeId>> deadlines;
  size_t working = 0;
  bool isReplayed = false;
  bool begun = false;
};

} // namespace dialc
