// A call of the model, and what becomes of its reply.
#include "Basic/Text.h"
#include "Conversation/Conversation.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// No model writes this much, but one that never stops would fill the memory before its time is up.
constexpr size_t maxReplyBytes = 4 << 20;
constexpr StringRef modelPrefix = "model-";

} // namespace

bool Conversation::isModelDue() const {
  return !state.isHeld &&
         (!state.owed.user.empty() || (turn && turn->session().record().needsReply()));
}

std::string Conversation::modelId() const { return (modelPrefix + Twine(state.replies)).str(); }

bool Conversation::isModelTask(StringRef id) const { return startsWith(id, modelPrefix); }

/// The open turn is closed only once a reply is accepted, so that nothing is lost if none is.
void Conversation::callModel(Time now) {
  std::vector<Round> rounds = call->repairs;
  rounds.push_back({rounds.empty() ? state.owed.user + resultsOfTurn(false) : call->feedback});
  state.limitHistory(options.maxHistory, rounds.front().user.size());
  ++state.replies;
  outbox.noteChange();
  call->modelDeadline = now + options.modelTimeout;
  call->display.emplace(static_cast<TextSink &>(*this), host.secrets());
  add(modelTask(modelId(), host.prompt(turn ? turn->context() : state.context), state.history,
                rounds));
  call->repairs = std::move(rounds);
}

void Conversation::pushReply(StringRef id, StringRef chunk) {
  if (!call || !call->modelDeadline || id != modelId())
    return;
  if (call->display->reply().size() + chunk.size() > maxReplyBytes)
    return abandonReply({"no-reply", "the reply is longer than 4 MiB"});
  call->display->push(chunk, /*isLive=*/true);
}

void Conversation::endReply(StringRef id, StringRef text) {
  if (!call || !call->modelDeadline || id != modelId())
    return;
  if (call->display->reply().size() + text.size() > maxReplyBytes)
    return abandonReply({"no-reply", "the reply is longer than 4 MiB"});
  // What comes whole is checked before any of it is shown.
  call->display->push(text, /*isLive=*/false);
  call->display->end();
  takeReply(call->display->reply());
}

void Conversation::failReply(StringRef id, StringRef error) {
  if (call && call->modelDeadline && id == modelId())
    abandonReply({"no-reply", error.str()});
}

void Conversation::abandonReply(const Ending &ending) {
  outbox.dropIf([&](const Output &output) { return output.id == modelId(); });
  outbox.addUrgent(cancelTask(modelId()));
  call->display->takeAllBack();
  call->modelDeadline.reset();
  end(ending);
}

void Conversation::takeReply(StringRef reply) {
  bool isText = isUtf8(reply) && !reply.contains('\0');
  std::string kept = isText ? withoutReasoning(reply) : fitForXml(reply);
  if (kept.empty())
    return abandonReply({"no-reply", "the model gave no text"});
  std::string context = turn ? turn->context() : state.context;
  auto started = host.start(reply, context);
  // The reply is judged as it came, but a saved turn must not hold its reasoning.
  if (!std::holds_alternative<Rejection>(started) && kept != trimBlanks(reply))
    started = host.start(kept, context);
  if (auto *rejection = std::get_if<Rejection>(&started))
    return reject(std::move(kept), std::move(*rejection));
  std::unique_ptr<HostedTurn> &next = std::get<0>(started);
  std::string text = trimBlanks(next->text()).str();
  accept(std::move(text), std::move(next));
}

void Conversation::reject(std::string reply, Rejection rejection) {
  bool mayRepair = call->repairCount < options.maxRepairs && rejection.faults != call->lastFaults;
  if (rejection.hasNoDial && (std::exchange(call->hadNoDial, true) || !mayRepair))
    return accept(std::move(reply), nullptr);
  if (!mayRepair) {
    state.isHeld = true;
    outbox.noteChange();
    return abandonReply({"refused", rejection.faults});
  }
  ++call->repairCount;
  call->repairs.back().assistant = std::move(reply);
  call->feedback = host.secrets().mask(rejection.feedback);
  call->lastFaults = std::move(rejection.faults);
  call->display->takeAllBack();
  call->modelDeadline.reset();
}

void Conversation::accept(std::string reply, std::unique_ptr<HostedTurn> next) {
  ++call->turns;
  call->lastFailures = failuresOfTurn();
  call->repairs.clear();
  call->lastFaults.clear();
  call->hadNoDial = false;
  closeTurn(false);
  state.owed.assistant = std::move(reply);
  state.history.push_back(std::exchange(state.owed, {}));
  state.limitHistory(options.maxHistory, 0);
  turn = std::move(next);
  state.turnNumber = state.replies;
  call->modelDeadline.reset();
  state.drafts.clear();
  outbox.noteChange();
  call->display->showProse(/*onlyLeading=*/true);
}

/// A draft's id is saved before its text is shown, so that it can be taken back after a crash.
std::string Conversation::newTextId(StringRef node) {
  if (!call->modelDeadline)
    return newId(node);
  outbox.noteChange();
  return state.drafts.emplace_back((Twine(state.replies) + "-" + Twine(++call->draftCount)).str());
}

void Conversation::takeBack(ArrayRef<std::string> ids) {
  add(resetEvent(ids));
  state.drafts.clear();
  outbox.noteChange();
}

} // namespace dialc
