#include "Session/Answers.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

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
  if (!llvm::json::isUTF8(text))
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

} // namespace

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
  Expected<bool> yes = yesOrNo(line);
  if (!yes)
    return yes.takeError();
  return resolutionFor(graph, node, outcomeOn(graph, node, *yes ? Side::Positive : Side::Negative));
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
    else
      answers.push_back(
          (outcome.condition.option ? graph[outcome.condition.option].value : outcome.kind).str());
  }
  return shorten(llvm::join(answers, "|"), 200);
}

} // namespace dialc
