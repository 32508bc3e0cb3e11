// What a conversation needs of the program that embeds it: turns that run by that host's options.
#pragma once

#include "Session/Reply.h"
#include "Session/Session.h"

namespace dialc {

/// A session with the text that it points into.
class HostedTurn {
public:
  virtual ~HostedTurn() = default;

  virtual Session &session() = 0;
  /// As `Session::next`, less the tasks that the host has no part in.
  virtual std::optional<Task> nextTask(Time now, bool mayStartWork) = 0;
  /// What the host calls the task: "ask", "step".
  virtual StringRef typeOf(const Task &task) const = 0;
  /// Writes the task's other members.
  virtual void write(JsonWriter &json, const Task &task) const = 0;
  /// The text that runs, which may have been mended.
  virtual StringRef text() const = 0;
  /// A JSON object, for the next turn to start with.
  virtual std::string context() const = 0;
  virtual std::string save() = 0;
};

/// Why a reply runs nothing.
struct Rejection {
  /// For the model.
  std::string feedback;
  /// The faults without their places, to tell whether the next reply has the same.
  std::string faults;
  bool hasNoDial = false;
};

class ConversationHost {
public:
  struct Resumed {
    std::unique_ptr<HostedTurn> turn;
    /// The host has changed so that the turn cannot go on. It can still tell what it did.
    bool isStranded = false;
  };

  virtual ~ConversationHost() = default;

  virtual std::variant<std::unique_ptr<HostedTurn>, Rejection> start(StringRef reply,
                                                                     StringRef context) const = 0;
  virtual Expected<Resumed> resume(StringRef saved) const = 0;
  virtual std::string prompt(StringRef context) const = 0;
  virtual const Secrets &secrets() const = 0;
};

} // namespace dialc
