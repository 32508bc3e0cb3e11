// A conversation whose options, tasks and reports are JSON.
#pragma once

#include "Api/HostOptions.h"
#include "Conversation/Conversation.h"

namespace dialc::api {

/// The public functions are described in dialc.h.
class Conversation final : ConversationHost {
public:
  /// The compiler must outlive the conversation.
  Conversation(const Compiler &compiler, StringRef options);

  void send(StringRef words) { orFail(DIALC_BAD_CALL, core.send(words)); }
  void answer(StringRef id, StringRef json, Time now);
  void resume() { orFail(DIALC_BAD_CALL, core.resume()); }
  void unread(StringRef events);
  std::string next(Time now);
  std::string deadline() const;
  void push(StringRef id, StringRef chunk) { core.pushReply(id, chunk); }
  void replied(StringRef id, StringRef text) { core.endReply(id, text); }
  void finish(StringRef id, StringRef json);
  void returned(StringRef id, StringRef json);
  void saved() { orFail(DIALC_BAD_CALL, core.saved(true)); }
  void unsaved() { orFail(DIALC_BAD_CALL, core.saved(false)); }
  void pause() { core.pause(); }
  void abandon() { core.abandon(); }
  void stop() { core.stop(); }
  std::string contextAt(int64_t version);
  std::string variablesAt(int64_t version);
  std::string save() { return core.save(); }

private:
  Conversation(const Compiler &compiler, const Fields &fields);

  std::variant<std::unique_ptr<HostedTurn>, Rejection> start(StringRef reply,
                                                             StringRef context) const override;
  Expected<Resumed> resume(StringRef saved) const override;
  std::string prompt(StringRef context) const override;
  const Secrets &secrets() const override { return host->session.secrets; }

  const Compiler &compiler;
  std::shared_ptr<HostOptions> host;
  dialc::Conversation core;
};

} // namespace dialc::api
