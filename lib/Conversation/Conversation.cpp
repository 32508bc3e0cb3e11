// A call from its beginning to its end, and the saves within it.
#include "Conversation/Conversation.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

/// Results come to the model as an envelope of the actor `system`, which no person may write.
std::string withoutForgedResults(StringRef words) {
  std::string text = words.str();
  if (!words.contains_insensitive("system"))
    return text;
  for (StringRef opener : {"<dial", "<Dial", "<DIAL"})
    text = replaceAll(text, opener, "&lt;" + opener.drop_front().str());
  return text;
}

/// The model may have failed on a message because of its length, and then would on each later one.
/// So its words are cut, and the results that it may start with stay whole.
std::string withShortWords(StringRef owed) {
  constexpr size_t keptBytes = 16 << 10;
  size_t wordsAt =
      startsWith(owed, R"(<dial version="0.1" actor="system")") ? owed.find("</dial>") : 0;
  return owed.take_front(wordsAt).str() + cutMiddle(owed.substr(wordsAt), keptBytes);
}

} // namespace

Conversation::Conversation(const ConversationHost &host, ConversationOptions given)
    : host(host), options(std::move(given)), state{options.id} {
  outbox.noteSaved();
}

Error Conversation::restore(StringRef saved) {
  Expected<ConversationState> read = ConversationState::read(saved);
  if (!read)
    return read.takeError();
  lastSaved = saved;
  return load(std::move(*read));
}

Error Conversation::load(ConversationState loaded) {
  state = std::move(loaded);
  turn.reset();
  questionEvents.clear();
  if (state.turn.empty())
    return Error::success();
  Expected<ConversationHost::Resumed> resumed = host.resume(std::exchange(state.turn, {}));
  if (!resumed)
    return resumed.takeError();
  turn = std::move(resumed->turn);
  if (resumed->isStranded) {
    state.isHeld |= !isModelDue();
    closeTurn(true);
  }
  return Error::success();
}

std::string Conversation::snapshot() {
  state.turn = turn ? turn->save() : "";
  std::string text = state.write();
  state.turn.clear();
  return text;
}

std::string Conversation::save() { return beingSaved.empty() ? snapshot() : beingSaved; }

Error Conversation::begin() {
  if (call)
    return failure("the conversation is in the middle of another call");
  call.emplace();
  for (const std::string &event : std::exchange(state.unread, {})) {
    add(repeatedEvent(event));
    outbox.noteChange();
  }
  // A crash has left these texts of a reply that never came to its end.
  if (!state.drafts.empty())
    takeBack(std::vector(state.drafts));
  return Error::success();
}

Error Conversation::send(StringRef words) {
  if (!isUtf8(words))
    return failure("the text is not UTF-8");
  if (Error error = begin())
    return error;
  closeTurn(true);
  if (!isAllBlank(words)) {
    std::string &owed = state.owed.user;
    owed = withShortWords(owed) + (owed.empty() ? "" : "\n") +
           withoutForgedResults(host.secrets().mask(words));
    state.owed.startsExchange = true;
  }
  state.isHeld = false;
  outbox.noteChange();
  return Error::success();
}

Error Conversation::answer(StringRef id, Time now, Report give) {
  if (call)
    return begin();
  // A question may have run out of time, or have got a new id for other values.
  if (turn)
    takeTasks(now, false);
  auto question =
      llvm::find_if(state.questions, [&](const auto &entry) { return entry.second.id == id; });
  NodeId node =
      turn && question != state.questions.end() ? turn->session().find(question->first) : NodeId();
  if (!node)
    return failure("no open question has the id " + quote(printable(id)) +
                   ": it was answered, superseded or asked anew, or its time has run out");
  give(*turn, node);
  if (turn->session().record().nodes[node].phase == Phase::Declined)
    state.declined.insert(question->first);
  outbox.dropIf([&](const Output &output) { return output.id == id; });
  state.questions.erase(question);
  questionEvents.erase(node);
  state.isHeld = false;
  outbox.noteChange();
  return begin();
}

Error Conversation::resume() {
  if (Error error = begin())
    return error;
  call->repeatsQuestions = true;
  outbox.dropIf([](const Output &output) { return output.kind == Output::Kind::Question; });
  for (const auto &[node, event] : questionEvents)
    add(event);
  return Error::success();
}

Error Conversation::keepUnread(std::vector<std::string> events) {
  if (call)
    return begin();
  call.emplace();
  if (!events.empty())
    outbox.noteChange();
  llvm::append_range(state.unread, events);
  end({"idle"});
  return Error::success();
}

std::optional<Output> Conversation::next(Time now) {
  if (!call)
    return std::nullopt;
  if (!call->hasEnded)
    advance(now);
  std::optional<Output> output = outbox.take([&](const std::deque<Output> &) {
    ++state.revision;
    beingSaved = snapshot();
    resultsBeingSaved = results;
    return saveTask(state.revision);
  });
  if (!output || output->kind != Output::Kind::End)
    return output;
  bool wasStopped = call->isStopped;
  bool isUndone = call->hasSaveFailed && results == resultsSaved;
  call.reset();
  // A session that was stopped goes on only from its log. A call whose save failed is undone, so
  // that it can be made again, unless that would lose a result.
  if (wasStopped) {
    std::string text = isUndone ? lastSaved : snapshot();
    llvm::cantFail(load(text.empty() ? ConversationState{options.id}
                                     : llvm::cantFail(ConversationState::read(text))));
    if (results != resultsSaved)
      outbox.noteChange();
  }
  return output;
}

void Conversation::advance(Time now) {
  if (call->modelDeadline) {
    if (*call->modelDeadline <= now)
      abandonReply({"no-reply", "the model did not reply in time"});
    return;
  }
  if (turn)
    takeTasks(now, true);
  // The acts that were shown in part have all started by now.
  if (call->display)
    call->display->showProse(/*onlyLeading=*/false);
  call->display.reset();
  if (!working.empty() || outbox.isSaving())
    return;
  if (call->isStopped)
    return end({"stopped"});
  if (!isModelDue() || call->isPaused)
    return end({turn && turn->session().record().hasOpenQuestion() ? "waiting" : "idle"});

  bool isStuck = llvm::any_of(failuresOfTurn(), [&](const std::string &failure) {
    return call->lastFailures.contains(failure);
  });
  if (!isStuck && call->turns < options.maxTurns)
    return callModel(now);
  state.isHeld = true;
  outbox.noteChange();
  end({isStuck ? "stuck" : "turn-limit"});
}

void Conversation::end(const Ending &ending) {
  call->hasEnded = true;
  add(endEvent({ending.status, host.secrets().mask(ending.reason)},
               turn ? turn->session().nextDeadline() : std::nullopt));
}

void Conversation::add(Output output) { outbox.add(std::move(output)); }

std::optional<Time> Conversation::nextDeadline() const {
  if (!call || call->hasEnded)
    return std::nullopt;
  return call->modelDeadline || !turn ? call->modelDeadline : turn->session().nextDeadline();
}

Error Conversation::saved(bool wasStored) {
  if (!outbox.isSaving())
    return failure("no save is under way");
  if (wasStored) {
    lastSaved = std::exchange(beingSaved, {});
    resultsSaved = resultsBeingSaved;
  } else {
    stop();
    beingSaved.clear();
    --state.revision;
    call->hasSaveFailed = true;
    if (results == resultsBeingSaved)
      outbox.noteSaved();
  }
  outbox.endSave();
  return Error::success();
}

void Conversation::pause() {
  if (call)
    call->isPaused = true;
}

void Conversation::stop() {
  if (!call || std::exchange(call->isStopped, true))
    return;
  call->hasEnded = false;
  call->display.reset();
  if (std::exchange(call->modelDeadline, std::nullopt))
    outbox.addUrgent(cancelTask(modelId()));
  outbox.dropIf([&](const Output &output) {
    if (output.kind == Output::Kind::Task)
      working.erase(output.id);
    return true;
  });
  for (const auto &[id, node] : working)
    outbox.addUrgent(cancelTask(id));
  if (turn)
    turn->session().stop();
}

void Conversation::abandon() {
  stop();
  working.clear();
}

/// The same node gets the same ids in every copy of a conversation.
std::string Conversation::newId(StringRef node) {
  outbox.noteChange();
  return (Twine(state.turnNumber) + ":" + node + ":" + Twine(++state.idCounts[node.str()])).str();
}

} // namespace dialc
