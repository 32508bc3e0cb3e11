#include "Conversation/State.h"

#include "Basic/Document.h"
#include "Session/Seal.h"
#include "Syntax/Json.h"

namespace dialc {

// NOLINTBEGIN(readability-identifier-naming): nlohmann_json asks for these names.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Round, user, assistant, startsExchange)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OpenQuestion, id, shown)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConversationState, id, revision, replies, history, owed, isHeld,
                                   drafts, unread, context, turn, turnNumber, idCounts, questions,
                                   declined)
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr StringRef formatNoun = "conversation";

size_t sizeOf(const Round &round) { return round.user.size() + round.assistant.size(); }

} // namespace

void ConversationState::limitHistory(size_t limit, size_t more) {
  for (const Round &round : history)
    more += sizeOf(round);
  while (more > limit && !history.empty()) {
    auto next =
        std::find_if(history.begin() + 1, history.end(), std::mem_fn(&Round::startsExchange));
    if (next == history.end() && !owed.startsExchange)
      return;
    for (const Round &round : llvm::make_range(history.begin(), next))
      more -= sizeOf(round);
    history.erase(history.begin(), next);
  }
}

std::string ConversationState::write() const {
  return seal(formatNoun,
              nlohmann::json(*this).dump(-1, ' ', false, Json::error_handler_t::replace));
}

Expected<ConversationState> ConversationState::read(StringRef saved) {
  Expected<StringRef> content = unseal(formatNoun, saved);
  if (!content)
    return content.takeError();
  try {
    auto state = nlohmann::json::parse(*content).get<ConversationState>();
    if (JsonValue context; readJson(state.context, 0, context) || !context.isObject())
      return failure("the saved conversation is damaged: its context is no object");
    if (llvm::any_of(state.unread, [](StringRef json) { return checkJson(json).has_value(); }))
      return failure("the saved conversation is damaged: an event is no JSON");
    return state;
  } catch (const Json::exception &) {
    return failure("the saved conversation is damaged: a part is missing or wrong");
  }
}

} // namespace dialc
