// What a conversation hands its host, as JSON: events for the person, and tasks.
#pragma once

#include "Conversation/Host.h"
#include "Conversation/State.h"

namespace dialc {

struct Output {
  enum class Kind : uint8_t { Event, Question, End, Task };
  Kind kind;
  /// For a question or a task.
  std::string id;
  /// One object. An event stands in the member `event` of one whose `type` is "event".
  std::string json;
};

/// How a call ends.
struct Ending {
  StringRef status;
  /// Why there is no reply, or why the last one was refused.
  std::string reason;
};

/// For an event that was given before, and not read.
Output repeatedEvent(StringRef json);
Output textEvent(StringRef id, StringRef text);
Output resetEvent(ArrayRef<std::string> ids);
Output showEvent(const HostedTurn &turn, const Graph &graph, StringRef id, const ShowTask &task);
/// For an AskTask or a BlockTask.
Output questionEvent(const HostedTurn &turn, const Graph &graph, StringRef id, const Task &task);
Output startEvent(const Graph &graph, StringRef id, NodeId node);
Output resultEvent(const Graph &graph, StringRef id, NodeId node, const Resolution &resolution);
Output endEvent(const Ending &ending, std::optional<Time> deadline);

/// `unanswered` are the rounds of this call that are not history: the last has no reply yet.
Output modelTask(StringRef id, StringRef system, const std::deque<Round> &history,
                 ArrayRef<Round> unanswered);
/// For a step, an action or a check of syntax.
Output workTask(const HostedTurn &turn, StringRef id, StringRef key, const Task &task);
Output cancelTask(StringRef id);
Output saveTask(uint64_t revision);

} // namespace dialc
