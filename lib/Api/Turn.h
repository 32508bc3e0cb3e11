// A running turn: a session, the text that it points into, and what its host allows.
#pragma once

#include "Api/SavedTurn.h"
#include "Session/Session.h"

namespace dialc::api {

/// The public functions are described in dialc.h.
class Turn {
public:
  static std::unique_ptr<Turn> start(const Compiler &compiler, StringRef reply, StringRef options);
  static std::unique_ptr<Turn> resume(const Compiler &compiler, StringRef saved, StringRef options);
  Turn(const Compiler &compiler, SavedTurn origin, const Fields &options);

  std::string next(Time now);
  void answer(StringRef id, StringRef json, Time now);
  void finish(StringRef id, StringRef json);
  void returned(StringRef id, StringRef json);
  void retry(StringRef id);
  void fire(StringRef event);
  std::string state() const;
  std::string context() const;
  std::string reply() const;
  std::string save() const;

private:
  SessionOptions sessionOptions(const Compiler &compiler, const Fields &options) const;
  void setValues(const Fields &options);
  void requireExecutors(ArrayRef<std::string> envs) const;
  /// Returns whether the host gets the task.
  bool admit(const Task &task, Time now);
  void consent(NodeId block, const JsonValue &answer);
  NodeId find(StringRef id);

  /// Less the log, which the session has.
  SavedTurn origin;
  Compilation compilation;
  const Graph &graph;
  Session session;
  size_t jobs;
  std::set<NodeId> runningSteps, awaitingConsent;
  std::set<std::string, std::less<>> secretKeys;
};

} // namespace dialc::api
