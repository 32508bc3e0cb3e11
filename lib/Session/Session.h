// What a turn does, with no I/O, clock or thread. A host takes tasks and reports their results.
#pragma once

#include "Frontend/ValidTurn.h"
#include "Session/Answers.h"
#include "Session/OutputBudget.h"
#include "Session/Secrets.h"
#include "Session/Task.h"
#include "Session/Values.h"

#include <deque>
#include <functional>

namespace dialc {

/// What carries out an action. With None, a proposal is a mere suggestion.
enum class ActionRoute : uint8_t { None, Executor, Mcp };

/// What decides where a turn's commands act, beside its values: a database, an executor, an
/// environment variable. The names are those that messages use. An unset one has an empty value.
using HostSettings = std::map<std::string, std::string>;

struct SessionOptions {
  using Names = std::set<std::string, std::less<>>;

  /// The context that earlier turns left. The log lacks it, so a restored session needs it again.
  Context inherited;
  Secrets secrets;
  /// The envs whose steps need no consent.
  Names allowedEnvs;
  /// The envs that the host runs with executors of its own, in which nothing is bound.
  Names ownEnvs;
  /// What arguments are checked against; or null.
  std::shared_ptr<const HostDescription> host;
  /// Without this function, no action has a route.
  std::function<ActionRoute(StringRef action)> routeOf;
  /// The actions that need no question, unless a block waits on the yes.
  Names allowedActions;
  /// The DIAL_… variables that the host's environment has.
  Names variables;
  /// The host's events have fired from the start, and `fire` only fires them again.
  bool externalsHaveFired = false;
  /// A `{{name}}` in a command that nothing sets is text.
  bool literalBraces = false;
  /// Steps end by `pretend`, and may start with values unknown.
  bool dryRun = false;
};

/// A call that returns an error has changed nothing. All that changes the turn goes into the log,
/// and a session that replays the log is in the same state, less consent and secrets.
class Session {
public:
  /// The turn must have one envelope, and its compilation must outlive the session.
  Session(ValidTurn turn, SessionOptions options) : Session(turn.graph(), std::move(options)) {}
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  /// Applies an entry of an earlier log, before the first `next`. It is not logged again.
  Error replay(const LogEntry &entry);
  /// In place of `replay`, takes over the log of the turn that this one corrects, and logs what
  /// still holds of it. Each command that had started counts as started, or else it is an error.
  /// Questions that no longer fit are asked again. After an error, discard the session.
  Error adopt(ArrayRef<std::string> entries);
  /// The whole log as text, with a version. Not for a host that calls `takeLog`.
  std::string save() const;
  /// Replays what `save` gave, in a new session of the same turn. After an error, discard it.
  Error restore(StringRef saved);
  /// The entries since the last call, for a host that keeps them itself.
  std::vector<LogEntry> takeLog() { return std::exchange(log, {}); }

  /// A value from the host, which no declare replaces. It is an error to change one after a yes.
  /// With `isSecret` the log does not get it; have it in the options' secrets too.
  Error set(StringRef key, StringRef json, bool isSecret = false);
  /// Whether `set` would change what a question or a command means.
  bool wouldChange(StringRef key, StringRef json) const;
  /// Logs a digest of each setting. It is an error to change one while a yes is in force.
  Error useSettings(const HostSettings &settings);
  /// The name of a setting that an earlier run had with another value; or empty.
  std::string findChangedSetting(const HostSettings &settings) const;
  /// Fails if a step that may still run names a value that nothing sets.
  Error checkValues() const;

  /// Resolves the asks whose deadline has come, and hands out one thing that is ready. Declares
  /// come first and steps last, so that they see every value.
  std::optional<Task> next(Time now, bool mayStartStep = true);
  /// When `next` should be called again, even if nothing else happens.
  std::optional<Time> nextDeadline() const;

  /// `answer` comes from Session/Answers.h.
  Error answer(NodeId node, Resolution answer, Time now);
  /// The part of `answer`'s checks that can be made before the question is open.
  Error checkAnswer(NodeId node, const Resolution &answer) const;
  /// Lets the steps of a BlockTask start. A dry run may say how the block ends if they succeed.
  Error permit(NodeId block, std::optional<Outcome> pretended = {});
  /// Fails the block of a BlockTask with no step run, because this one could not.
  Error refuse(NodeId step, StringRef problem);
  /// `finish`, `pretend` and `retry` take a step or an action.
  Error finish(NodeId node, const StepResult &result);
  Error pretend(NodeId node, const Outcome &outcome);
  /// What was interrupted is handed out again.
  Error retry(NodeId node);
  /// For an event that was compiled as external.
  Error fire(StringRef event);
  /// The turn counts as failed, and `next` gives nothing more.
  void stop() { turn.stopped = true; }

  ActionRoute routeOf(NodeId node) const;
  NodeId find(StringRef id) { return index.find(id); }
  Expected<LogEntry> readEntry(StringRef json) { return readLogEntry(graph, index, json); }
  const Record &record() const { return turn; }
  /// With secrets as they are, for executors.
  const Context &context() const { return values.context; }
  const Secrets &secrets() const { return options.secrets; }
  /// The values that a step names and that are known by now, masked, to show beside its command.
  std::vector<NamedValue> preview(NodeId step) const;
  /// The places of the references in a step's text.
  std::vector<Slot> slotsOf(NodeId step) const;

protected:
  /// For tests that hold the passes to what a run does, and so run turns with dead nodes.
  Session(const Graph &graph, SessionOptions options);

private:
  using State = Scheduler::State;
  using Type = LogEntry::Type;
  /// Where a ready or running node stands with the host. The log does not hold this.
  enum class Phase : uint8_t { None, Queued, Offered };

  void queueReady();
  void enqueue(NodeId node);
  NodeId takeQueued(std::deque<NodeId> &queue);
  void expire(Time now);
  std::optional<Task> startAct(NodeId act, Time now);
  LogEntry resolutionOfDeclare(NodeId act);
  std::optional<Task> declare(NodeId act);
  BlockTask offerBlock(NodeId block);
  std::optional<Task> startStep(NodeId step);
  Error requireRunning(NodeId node) const;
  void finishStep(NodeId step, const StepResult &result);
  void finishIfDone(NodeId block);
  void resolve(NodeId node, Resolution resolution);

  std::optional<Task> offerProposal(NodeId node);
  /// The call's arguments, or else the `card`, with references filled in.
  Expected<std::string> filledArguments(NodeId node, const Call &call, StringRef card = {});
  std::optional<ActionRecord> findFault(NodeId node, StringRef arguments) const;
  Error accept(NodeId node, Resolution answer);
  std::optional<Task> callAction(NodeId node);
  void finishAction(NodeId node, const StepResult &result);

  /// Applies the entry with its true values, and logs it masked.
  void commit(LogEntry entry);
  void apply(const LogEntry &entry);
  void applyStart(NodeId node);
  void applyResolution(const LogEntry &entry);
  /// Returns whether the entry fits this turn.
  bool adoptEntry(LogEntry entry, const std::set<NodeId> &startedCommands);
  bool canReplay(const LogEntry &entry) const;
  EventId findExternal(StringRef name) const;
  Resolution masked(Resolution resolution) const;

  Expected<StepTask> bind(NodeId step);
  Error bindPayloads(StepTask &task);
  Expected<NamedValue> exactValue(const ValueReference &reference, size_t &filledBytes) const;
  /// The step's references, less the braces that are mere text.
  SmallVector<ValueReference, 2> referencesOf(NodeId step, StringRef text) const;
  Error checkVariables(NodeId step, StringRef text) const;
  /// The DIAL_… variables that the step expands, and that neither the context nor the host has.
  std::vector<StringRef> unsetVariables(NodeId step, StringRef text) const;
  bool hasOwnExecutor(NodeId step) const;
  Expected<std::string> directoryFor(NodeId step) const;

  bool isSame(const Value &known, StringRef json) const;
  bool changesLoggedValue(StringRef key, StringRef json) const;
  bool usesKey(NodeId step, StringRef key) const;
  /// A yes from which a block or an action has yet to start or end.
  NodeId findYesInForce() const;
  std::string digestOf(StringRef name, StringRef value) const;

  const Graph &graph;
  SessionOptions options;
  NodeIndex index{graph};
  Record turn;
  Scheduler &scheduler = turn.scheduler;
  Values values;
  OutputBudget budget;
  std::vector<LogEntry> log;
  /// What the host last gave each key in this turn. A secret has no JSON.
  std::map<std::string, Value, std::less<>> hostValues;
  /// The last digest of each setting, by name.
  std::map<std::string, std::string> digests;
  /// Salts the digests. It is computed on first use.
  mutable std::string fingerprint;
  /// With secrets as they are, unlike the record's.
  std::map<NodeId, std::string> directories;
  /// The proposals that have a yes and have not resolved, and those of them whose action has
  /// started.
  std::map<NodeId, Resolution> accepted;
  std::set<NodeId> calling;
  /// The running blocks that dialc 0.1 started.
  std::set<NodeId> version1Blocks;
  std::map<NodeId, Time> deadlineOf;
  std::set<std::pair<Time, NodeId>> deadlines;

  bool begun = false;
  Table<Node, Phase> phases;
  std::deque<NodeId> declares, acts, steps;
  std::set<NodeId> consented, interrupted, retried;
  /// The arguments that each open proposal was shown with.
  std::map<NodeId, std::string> offered;
  std::map<NodeId, Outcome> pretendedBlocks;
};

} // namespace dialc
