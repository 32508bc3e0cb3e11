#include "Session/Answers.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// `+5`, `.5`, `5.` and `007` too, as JSON spells them.
std::optional<std::string> asJsonNumber(StringRef text) {
  text = trimBlanks(text);
  std::string sign = !text.consume_front("+") && text.consume_front("-") ? "-" : "";
  text.consume_back(".");
  if (text.empty() || !(llvm::isDigit(text.front()) || text.front() == '.'))
    return std::nullopt;
  text = text.ltrim('0');
  std::string json = sign + (text.empty() || !llvm::isDigit(text.front()) ? "0" : "") + text.str();
  return checkJson(json) ? std::nullopt : std::optional(json);
}

Expected<Resolution> textAnswer(const Graph &graph, NodeId node, StringRef text) {
  Resolution answer{outcomeOn(graph, node, Side::Positive), {jsonString(text)}};
  if (!isUtf8(text))
    return failure("the text is not UTF-8");
  if (graph[node].askType == AskType::File && text.empty())
    return failure("the path is empty");
  if (graph[node].askType == AskType::Number) {
    std::optional<std::string> number = asJsonNumber(text);
    if (!number)
      return failure(quote(text) + " is not a number; write it as in 12 or -0.5");
    answer.value.json = *number;
  }
  return answer;
}

Resolution resolutionFor(const Graph &graph, NodeId node, const Outcome &outcome) {
  if (outcome.condition.option)
    return {outcome, {jsonString(graph[outcome.condition.option].value)}};
  if (Side side = outcome.condition.side; graph[node].isProposal) {
    ActionStatus other = side == Side::Negative ? ActionStatus::Dismissed : ActionStatus::Failed;
    return {.outcome = outcome,
            .action = ActionRecord{side == Side::Positive ? ActionStatus::HandedOff : other}};
  }
  bool isYesOrNo = graph[node].askType == AskType::Confirm && outcome.kind != "timeout";
  return {outcome, {isYesOrNo ? jsonString(outcome.kind) : ""}};
}

std::optional<Resolution> findOption(const Graph &graph, NodeId node,
                                     function_ref<bool(OptionId)> test) {
  for (const Outcome &outcome : outcomesOf(graph, node))
    if (outcome.condition.option && test(outcome.condition.option))
      return resolutionFor(graph, node, outcome);
  return std::nullopt;
}

Expected<Resolution> typedChoice(const Graph &graph, NodeId node, StringRef line) {
  if (auto answer =
          findOption(graph, node, [&](OptionId option) { return graph[option].value == line; }))
    return *answer;
  if (auto answer = findOption(graph, node, [&](OptionId id) {
        return line.equals_insensitive(graph[id].value) ||
               line.equals_insensitive(textValue(*graph[id].item)) ||
               (optionsAreNumbered(graph, node) &&
                line == std::to_string(id.index - graph[node].options.first + 1));
      }))
    return *answer;
  return failure(quote(line) + " is not one of the options");
}

bool namesCard(StringRef name, StringRef json) {
  JsonValue card;
  readJson(json, 1, card);
  for (StringRef key : {"id", "value", "title", "name", "label"})
    if (const JsonValue *member = card.find(key); member && member->text() == name)
      return true;
  return card.text() == name;
}

/// By its id or title, or else by its place from 1. Null if there is none.
const std::string *findCard(ArrayRef<std::string> cards, StringRef name) {
  const auto *card = llvm::find_if(cards, [&](StringRef json) { return namesCard(name, json); });
  if (size_t place = 0; card == cards.end())
    return !name.getAsInteger(10, place) && place - 1 < cards.size() ? &cards[place - 1] : nullptr;
  return card;
}

/// The text names one card; or for `multi`, several with commas between them.
std::optional<Resolution> cardsNamedBy(const Graph &graph, NodeId suggest, StringRef text) {
  SmallVector<StringRef> names{text};
  if (takesSeveralCards(graph[suggest]) && !findCard(cardsOf(graph[suggest]), text)) {
    names.clear();
    for (StringRef name : llvm::split(text, ','))
      names.push_back(name.trim());
  }
  std::optional<Resolution> answer;
  llvm::consumeError(pickCards(graph, suggest, names).moveInto(answer));
  return answer;
}

Expected<Resolution> editedArguments(const Graph &graph, NodeId proposal, StringRef json) {
  JsonValue value;
  if (std::optional<JsonFault> fault = readJson(json, 0, value, nullptr, maxJsonDepth - 2))
    return failure("the arguments are not valid JSON: " + fault->message);
  return Resolution{.outcome = outcomeOn(graph, proposal, Side::Positive),
                    .value = {compactJson(json)},
                    .action = ActionRecord{.edited = true}};
}

Resolution superseded(const Graph &graph, NodeId proposal, StringRef message) {
  return {.outcome = outcomeOn(graph, proposal, Side::Negative),
          .action = ActionRecord{.status = ActionStatus::Superseded, .message = message.str()}};
}

Expected<Resolution> readProposalAnswer(const Graph &graph, NodeId node, StringRef value) {
  if (startsWith(trimBlanks(value), "{"))
    return editedArguments(graph, node, value);
  if (value == nameOf(ActionStatus::Superseded))
    return superseded(graph, node, "");
  if (value.consume_front("text:"))
    return superseded(graph, node, value);
  if (value == handedOff.kind)
    return Resolution{.outcome = handedOff, .action = ActionRecord()};
  return failure("it takes selected, dismissed, superseded, handed-off, or edited arguments as a "
                 "JSON object");
}

} // namespace

std::vector<std::string> cardsOf(const Node &suggest) {
  std::vector<std::string> cards;
  const Item *payload =
      suggest.kind == Tag::Suggest ? suggest.item->firstChild(Tag::Payload) : nullptr;
  std::string json = payload ? payloadAsJson(*payload) : "";
  if (JsonValue list; !readJson(json, 1, list) && list.isArray())
    for (const JsonValue &card : list.members)
      cards.push_back(card.written.str());
  return cards;
}

Expected<Resolution> pickCards(const Graph &graph, NodeId suggest, ArrayRef<StringRef> names) {
  std::vector<std::string> cards = cardsOf(graph[suggest]);
  bool isList = takesSeveralCards(graph[suggest]);
  if (names.empty() || (names.size() > 1 && !isList))
    return failure(isList ? "it takes at least one card" : "it takes one card");
  llvm::SetVector<const std::string *> picked;
  for (StringRef name : names)
    if (const std::string *card = findCard(cards, name))
      picked.insert(card);
    else
      return failure("it has no card " + quote(name));
  Resolution answer = resolutionFor(graph, suggest, outcomeOn(graph, suggest, Side::Positive));
  std::string json = llvm::join(llvm::make_pointee_range(picked), ",");
  answer.value.json = isList ? "[" + json + "]" : json;
  return answer;
}

Expected<Resolution> readAnswer(const Graph &graph, NodeId node, StringRef value) {
  if (auto answer =
          findOption(graph, node, [&](OptionId option) { return graph[option].value == value; }))
    return *answer;
  if (graph[node].takesText() && value.consume_front("text:"))
    return textAnswer(graph, node, value);
  if (std::optional<Outcome> outcome = outcomeNamed(graph, node, value))
    return resolutionFor(graph, node, *outcome);
  if (graph[node].takesText())
    return textAnswer(graph, node, value);
  if (std::optional<Resolution> card = cardsNamedBy(graph, node, value))
    return *card;
  if (graph[node].isProposal)
    return readProposalAnswer(graph, node, value);
  return failure("it takes " + possibleAnswers(graph, node));
}

bool optionsAreNumbered(const Graph &graph, NodeId ask) {
  return llvm::none_of(graph[ask].options, [&](OptionId option) {
    return llvm::all_of(graph[option].value, llvm::isDigit);
  });
}

Expected<Resolution> typedAnswer(const Graph &graph, NodeId node, StringRef line) {
  AskType type = graph[node].askType;
  line = trimBlanks(line);
  if (line.empty())
    return failure("an answer is needed; Ctrl-D leaves the question open");
  if (type != AskType::Confirm && type != AskType::None && line == "/skip")
    return Resolution{outcomeOn(graph, node, Side::Negative)};
  if (type == AskType::Choice)
    return typedChoice(graph, node, line);
  if (graph[node].takesText())
    return textAnswer(graph, node, line);
  if (std::optional<Resolution> card = cardsNamedBy(graph, node, line))
    return *card;
  if (graph[node].isProposal && startsWith(line, "{"))
    return editedArguments(graph, node, line);
  // One word is more likely a slip than a new request.
  if (graph[node].isProposal && line.contains(' '))
    return superseded(graph, node, line);
  Expected<bool> yes = yesOrNo(line);
  if (!yes)
    return yes.takeError();
  return resolutionFor(graph, node, outcomeOn(graph, node, *yes ? Side::Positive : Side::Negative));
}

Resolution unaskedYes(const Graph &graph, NodeId proposal) {
  return {.outcome = outcomeOn(graph, proposal, Side::Positive),
          .action = ActionRecord{.isUnasked = true}};
}

Expected<bool> yesOrNo(StringRef line) {
  std::string word = trimBlanks(line).lower();
  if (word != "y" && word != "yes" && word != "n" && word != "no")
    return failure("answer y or n");
  return word[0] == 'y';
}

std::string possibleAnswers(const Graph &graph, NodeId node) {
  std::vector<std::string> answers;
  for (const Outcome &outcome : outcomesOf(graph, node)) {
    if (graph[node].takesText() && answers.empty())
      answers.push_back(nameOf(graph[node].askType).upper());
    else if (outcome.condition.side != Side::ActionFailure)
      answers.push_back(
          (outcome.condition.option ? graph[outcome.condition.option].value : outcome.kind).str());
  }
  if (!cardsOf(graph[node]).empty())
    answers.emplace_back(takesSeveralCards(graph[node]) ? "CARD,CARD…" : "CARD");
  return shorten(llvm::join(answers, "|"), 200);
}

} // namespace dialc
