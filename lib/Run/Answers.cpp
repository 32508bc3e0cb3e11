#include "Run/Answers.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace dialc {
namespace {

bool takesText(const Node &node) {
  return node.askType == AskType::Text || node.askType == AskType::Number ||
         node.askType == AskType::File;
}

bool sameAnswer(const Resolution &a, const Resolution &b) {
  return a.outcome.kind == b.outcome.kind && a.outcome.condition == b.outcome.condition &&
         a.value == b.value;
}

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
  Resolution answer{outcomeOn(graph, node, Side::Positive), jsonString(text)};
  if (graph[node].askType == AskType::File && text.empty())
    return failure("the path is empty");
  if (graph[node].askType == AskType::Number) {
    std::optional<std::string> number = asJsonNumber(text);
    if (!number)
      return failure(quote(text) + " is not a number; write it as in 12 or -0.5");
    answer.value = *number;
  }
  return answer;
}

Resolution resolutionFor(const Graph &graph, NodeId node, const Outcome &outcome) {
  if (outcome.condition.option)
    return {outcome, jsonString(graph[outcome.condition.option].value)};
  return {outcome, graph[node].askType == AskType::Confirm && outcome.kind != "timeout"
                       ? jsonString(outcome.kind)
                       : ""};
}

std::optional<Resolution> findOption(const Graph &graph, NodeId node,
                                     function_ref<bool(OptionId)> test) {
  for (const Outcome &outcome : outcomesOf(graph, node))
    if (outcome.condition.option && test(outcome.condition.option))
      return resolutionFor(graph, node, outcome);
  return std::nullopt;
}

Expected<Resolution> scriptedAnswer(const Graph &graph, NodeId node, StringRef value) {
  if (auto answer =
          findOption(graph, node, [&](OptionId option) { return graph[option].value == value; }))
    return *answer;
  if (std::optional<Outcome> outcome = outcomeNamed(graph, node, value))
    return resolutionFor(graph, node, *outcome);
  if (takesText(graph[node]))
    return textAnswer(graph, node, value);
  return failure("it takes " + possibleAnswers(graph, node));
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
  if (type == AskType::File) {
    SmallVector<char> path;
    llvm::sys::fs::expand_tilde(line, path);
    if (!llvm::sys::fs::exists(path))
      return failure("there is no file " + quote(line));
    return textAnswer(graph, node, {path.data(), path.size()});
  }
  if (takesText(graph[node]))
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
    if (takesText(graph[node]) && answers.empty())
      answers.push_back(nameOf(graph[node].askType).upper());
    else
      answers.push_back(
          (outcome.condition.option ? graph[outcome.condition.option].value : outcome.kind).str());
  }
  return shorten(llvm::join(answers, "|"), 200);
}

Error Script::add(const Graph &graph, NodeIndex &index, StringRef flag, bool dryRun) {
  auto wrong = [&](const Twine &reason) {
    return failure("--answer " + quote(flag) + ": " + reason);
  };
  // Both an id and a value may hold `=`.
  size_t equals = flag.find('=');
  if (equals == npos)
    return wrong("write ID=VALUE");
  while (equals != npos && !index.find(flag.take_front(equals)))
    equals = flag.find('=', equals + 1);
  if (equals == npos) {
    std::vector<std::string> ids;
    for (NodeId node : graph.allNodes())
      if (!hasOneOutcome(graph[node]) &&
          (dryRun || (graph[node].kind != Tag::Step && !graph[node].steps)))
        ids.push_back(graph.fullId(node));
    StringRef near = Speller().nearest(flag.split('=').first, ids);
    return wrong("no node has that id" + (!near.empty() ? "; did you mean " + quote(near) + "?"
                                          : ids.empty()
                                              ? ""
                                              : "; try " + shorten(listOf(ids, "or"), 200)));
  }

  NodeId node = index.find(flag.take_front(equals));
  if (!dryRun && (graph[node].kind == Tag::Step || graph[node].steps))
    return wrong("only --dry-run can pretend how a command ends");
  Expected<Resolution> answer = scriptedAnswer(graph, node, flag.substr(equals + 1));
  if (!answer)
    return wrong(llvm::toString(answer.takeError()));
  std::vector<Resolution> &list = answers[node].list;
  NodeId block = graph[graph[node].scope].block;
  if (!list.empty() && graph[block ? block : node].until < 2 && !sameAnswer(list.back(), *answer))
    return wrong("an earlier --answer says otherwise");
  list.push_back(std::move(*answer));
  return Error::success();
}

std::optional<Resolution> Script::take(NodeId node) {
  auto found = answers.find(node);
  if (found == answers.end())
    return std::nullopt;
  auto &[list, next] = found->second;
  return list[std::min(next++, list.size() - 1)];
}

void Script::noteReplayed(NodeId node, const Resolution &resolution) {
  auto found = answers.find(node);
  if (found == answers.end())
    return;
  if (auto &[list, next] = found->second; next < list.size() && sameAnswer(list[next], resolution))
    ++next;
}

Error Script::checkAgainst(const Record &record) const {
  for (const auto &[node, scripted] : answers) {
    auto earlier = record.resolutions.find(node);
    // A list that starts with the journal's answers may go on to later rounds.
    bool looksAhead = scripted.next > 0 && record.scheduler.mayStillResolve(node);
    if (earlier != record.resolutions.end() &&
        record.scheduler.stateOf(node) == Scheduler::State::Resolved && !looksAhead &&
        !sameAnswer(earlier->second, scripted.list.back()))
      return failure("--answer contradicts the state file, in which " +
                     record.graph.describe(node) + " resolved as " +
                     quote(nameOf(record.graph, earlier->second.outcome)) +
                     "; --fresh starts the turn again");
  }
  return Error::success();
}

bool Script::hasNews(const Record &record) const {
  return llvm::any_of(answers, [&](const auto &entry) {
    return record.scheduler.stateOf(entry.first) == Scheduler::State::Running;
  });
}

} // namespace dialc
