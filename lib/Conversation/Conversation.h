// The loop around turns: the model replies, the turn runs, and its results go back. Like a session
// it has no I/O, clock or thread. docs/conversation.md has its rules.
#pragma once

#include "Conversation/Display.h"
#include "Conversation/Outputs.h"

namespace dialc {

struct ConversationOptions {
  /// For a new conversation.
  std::string id;
  /// These two are limits for one call.
  unsigned maxTurns = 8;
  unsigned maxRepairs = 2;
  Time modelTimeout = 90'000;
  size_t maxHistory = SIZE_MAX;
  size_t replyLimit = ReplyStyle().limit;
  /// The host takes `save` tasks.
  bool saves = false;
};

/// What lasts for one `send`, `answer` or `resume`.
struct CallState {
  unsigned turns = 0;
  /// The faulty replies since the last good one, each with the message that it answered.
  std::vector<Round> repairs;
  unsigned repairCount = 0;
  /// The feedback on the last of them, its faults, and whether any had no DIAL.
  std::string feedback, lastFaults;
  bool hadNoDial = false;
  /// The calls that failed in the turn before the open one.
  std::set<std::string> lastFailures;
  /// The texts of the latest reply.
  std::optional<Display> display;
  unsigned draftCount = 0;
  /// Set while the model is replying.
  std::optional<Time> modelDeadline;
  bool repeatsQuestions = false;
  bool isPaused = false;
  bool isStopped = false;
  bool hasSaveFailed = false;
  bool hasEnded = false;
};

/// A call begins with `send`, `answer` or `resume`, and lasts until `next` has given its `end`. A
/// function that returns an error has changed nothing that the person or the model could see.
class Conversation final : TextSink {
public:
  /// Reports to the node's session. If it throws, it must have changed nothing.
  using Report = function_ref<void(HostedTurn &, NodeId)>;

  /// The host must outlive the conversation.
  Conversation(const ConversationHost &host, ConversationOptions options);
  /// Takes what `save` gave. After an error, discard the conversation.
  Error restore(StringRef saved);
  /// During a `save` task, what that task is to store.
  std::string save();

  Error send(StringRef words);
  Error answer(StringRef id, Time now, Report give);
  Error resume();
  /// A call that only saves these events of the last one, so that the next gives them first.
  Error keepUnread(std::vector<std::string> events);

  std::optional<Output> next(Time now);
  /// When `next` should be called again during a call, even if nothing else happens.
  std::optional<Time> nextDeadline() const;

  bool isModelTask(StringRef id) const;
  /// These three take a `model` task, and ignore one that was cancelled. `endReply` takes the whole
  /// reply, or what is left of it.
  void pushReply(StringRef id, StringRef chunk);
  void endReply(StringRef id, StringRef text);
  void failReply(StringRef id, StringRef error);
  /// Ends a step, an action or a check of syntax.
  Error report(StringRef id, Report give);
  Error saved(bool wasStored);
  /// Nobody reads the events any more, so the model is not called again in this call.
  void pause();
  /// Nothing more starts in this call, and what is at work is cancelled.
  void stop();
  /// As `stop`, and what is still at work will never be reported.
  void abandon();

  /// The context of a task's `contextVersion`, with the version to ask that for.
  std::pair<const Context *, size_t> contextAt(uint64_t version);

private:
  // Conversation.cpp
  Error load(ConversationState loaded);
  Error begin();
  void advance(Time now);
  void end(const Ending &ending);
  void add(Output output);
  std::string snapshot();
  std::string newId(StringRef node);

  // Replies.cpp
  bool isModelDue() const;
  void callModel(Time now);
  std::string modelId() const;
  void abandonReply(const Ending &ending);
  void takeReply(StringRef reply);
  void reject(std::string reply, Rejection rejection);
  void accept(std::string reply, std::unique_ptr<HostedTurn> next);
  std::string newTextId(StringRef node) override;
  void showText(StringRef id, StringRef text) override { add(textEvent(id, text)); }
  void takeBack(ArrayRef<std::string> ids) override;

  // Turns.cpp
  void takeTasks(Time now, bool mayStartWork);
  void show(const ShowTask &task);
  void ask(const Task &task);
  void startWork(Task task);
  std::string resultsOfTurn(bool isSuperseded) const;
  void closeTurn(bool isSuperseded);
  std::set<std::string> failuresOfTurn() const;

  const ConversationHost &host;
  const ConversationOptions options;
  /// Less the open turn, which `turn` has.
  ConversationState state;
  std::unique_ptr<HostedTurn> turn;
  std::optional<CallState> call;
  Outbox<Output> outbox{options.saves};
  /// The steps, actions and checks that are with the host, by id.
  std::map<std::string, NodeId, std::less<>> working;
  /// The event of each open question that this object has seen, by its node.
  std::map<NodeId, Output> questionEvents;
  /// What the store has, and what it is being given.
  std::string lastSaved, beingSaved;
  /// How many results have come, and how many of them each of those two has.
  size_t results = 0, resultsSaved = 0, resultsBeingSaved = 0;
  /// For a task that reads its context after its turn is over.
  Context pastContext;
};

} // namespace dialc
