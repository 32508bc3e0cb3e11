#include "Run/Questions.h"

#include "Basic/Text.h"
#include "Run/Answers.h"
#include "Run/Presentation.h"
#include "Schema/Vocabulary.h"

#include <set>

namespace dialc {
namespace {

std::string promptFor(const Node &node) {
  if (node.kind == Tag::Suggest)
    return "Take it? [y/n, or Enter to leave it open";
  if (node.kind == Tag::Delegate)
    return "Accept the handover? [y/n";
  if (node.askType == AskType::Confirm)
    return "[y/n";
  StringRef wanted = node.askType == AskType::Choice
                         ? "option"
                         : (node.askType == AskType::File ? "path" : nameOf(node.askType));
  return "[" + wanted.str() + ", or /skip";
}

} // namespace

Question questionFor(const Graph &graph, NodeId act, const Context &context,
                     const std::function<void(std::optional<Resolution>)> &then) {
  const Node &node = graph[act];
  bool decides =
      node.askType == AskType::Confirm || node.askType == AskType::Choice || node.kind != Tag::Ask;
  Question question{.text = [&graph, &context, act] { return present(graph, act, context); },
                    .prompt = promptFor(node),
                    .onEndOfInput = [then] { then(std::nullopt); },
                    .typeAhead = decides ? TypeAhead::Deliberate : TypeAhead::Accept,
                    .optional = node.kind == Tag::Suggest};
  question.onLine = [&graph, act, then](StringRef line) -> Error {
    std::optional<Resolution> answer;
    if (graph[act].kind != Tag::Suggest || !isAllBlank(line))
      if (Error error = typedAnswer(graph, act, line).moveInto(answer))
        return error;
    then(std::move(answer));
    return Error::success();
  };
  if (node.hasTimeout) {
    StringRef seconds = trimBlanks(node.item->value("timeout"));
    seconds.getAsDouble(question.timeout);
    question.prompt += "; " + seconds.str() + " s";
    question.onTimeout = [&graph, act, then] {
      then(Resolution{*outcomeNamed(graph, act, "timeout")});
    };
  }
  question.prompt += "] ";
  return question;
}

Question consentFor(const Graph &graph, NodeId block, ArrayRef<NodeId> steps,
                    const ExecutorOptions &options, const std::function<void(bool)> &then) {
  std::string text = printable(graph.describe(block)) + " wants to run:\n";
  std::set<std::string> envs;
  for (NodeId step : steps) {
    text += presentCommand(graph, step);
    envs.insert(valueOrDefault(*graph[step].item, "env").str());
  }
  for (const auto &[env, command] : options.commands)
    if (envs.contains(env))
      text += "  " + printable(env) + " steps are handed to: " + printable(command) + "\n";
  auto onLine = [then](StringRef line) -> Error {
    Expected<bool> agreed = isAllBlank(line) ? false : yesOrNo(line);
    if (!agreed)
      return agreed.takeError();
    then(*agreed);
    return Error::success();
  };
  return {.text = [text] { return text; },
          .prompt = "Run " + Twine(steps.size() == 1 ? "it" : "them").str() + "? [y/N] ",
          .onLine = onLine,
          .onEndOfInput = [then] { then(false); },
          .typeAhead = TypeAhead::Discard};
}

} // namespace dialc
