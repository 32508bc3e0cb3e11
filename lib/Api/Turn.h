// A running turn: a session, the text that it points into, and what its host can do.
#pragma once

#include "Api/HostOptions.h"
#include "Api/SavedTurn.h"
#include "Conversation/Host.h"

namespace dialc::api {

/// The functions that take or give JSON are described in dialc.h.
class Turn final : public HostedTurn {
public:
  /// A saved turn that is only read takes nothing of the host's, and so cannot conflict with it.
  enum class Use : uint8_t { Run, Read };

  static std::unique_ptr<Turn> start(const Compiler &compiler, StringRef reply, StringRef options);
  static std::unique_ptr<Turn> resume(const Compiler &compiler, StringRef saved, StringRef options);
  Turn(const Compiler &compiler, SavedTurn origin, std::shared_ptr<const HostOptions> host,
       Use use = Use::Run);

  std::string next(Time now);
  void answer(StringRef id, StringRef json, Time now);
  void finish(StringRef id, StringRef json);
  void returned(StringRef id, StringRef json);
  void retry(StringRef id);
  void fire(StringRef event);
  void saved();
  void stop();
  std::string state() const;
  std::string nodes() const;
  std::string deadline() const;
  std::string context() const override;
  std::string contextAt(int64_t version) const;
  std::string variablesAt(int64_t version) const;
  std::string reply() const;
  std::string save() override;

  Session &session() override { return own; }
  std::optional<Task> nextTask(Time now, bool mayStartWork) override;
  StringRef typeOf(const Task &task) const override;
  void write(JsonWriter &json, const Task &task) const override;
  StringRef text() const override { return origin.reply; }
  const Compilation &compiled() const { return compilation; }
  /// Whether the node is a proposal, or an `mcp` step that a handler of `actions` carries out.
  bool isAction(NodeId node) const;

private:
  ValidTurn admit(const Compiler &compiler);
  SessionOptions sessionOptions() const;
  void useSettings();
  Error checkExecutor(NodeId step) const;
  NodeId find(StringRef id);

  /// Less the log, which the session has.
  SavedTurn origin;
  std::shared_ptr<const HostOptions> host;
  Compilation compilation;
  /// The turn is under way, and has an error that the dialc which began it did not know.
  bool isSuspect = false;
  ValidTurn turn;
  const Graph &graph = turn.graph();
  Session own;
};

/// Fails the call unless the time is far enough from the ends of its type for a deadline.
Time checkedTime(Time now);

} // namespace dialc::api
