#include "Terminal/Questions.h"

#include "Basic/Text.h"
#include "Session/Answers.h"
#include "Terminal/Presentation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

#include <set>

namespace dialc {
namespace {

std::string promptFor(const Node &node, const AskTask &task) {
  if (!cardsOf(node).empty())
    return takesSeveralCards(node)
               ? "Take any? [titles or places with commas between, y/n, or Enter to leave it open"
               : "Take one? [its title or place, y/n, or Enter to leave it open";
  if (!task.arguments.empty())
    return "Do it? [y/n, {…} with other arguments, or Enter to leave it open";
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

TypeAhead typeAheadFor(const Node &node, const AskTask &task) {
  // The yes to a proposal is also the consent to its action.
  if (!task.arguments.empty())
    return TypeAhead::Discard;
  return asksForDecision(node) ? TypeAhead::Deliberate : TypeAhead::Accept;
}

Expected<Resolution> readLine(const Graph &graph, NodeId act, StringRef line) {
  line = trimBlanks(line);
  if (graph[act].askType != AskType::File || line.empty() || line == "/skip")
    return typedAnswer(graph, act, line);
  llvm::SmallString<128> path;
  llvm::sys::fs::expand_tilde(line, path);
  if (!llvm::sys::fs::exists(path))
    return failure("there is no file " + quote(line));
  return typedAnswer(graph, act, path);
}

} // namespace

Question questionFor(const Graph &graph, const AskTask &task, Time now,
                     const std::function<Error(std::optional<Resolution>)> &then) {
  const Node &node = graph[task.node];
  auto onLine = [&graph, act = task.node, then](StringRef line) -> Error {
    std::optional<Resolution> answer;
    if (graph[act].kind != Tag::Suggest || !isAllBlank(line))
      if (Error error = readLine(graph, act, line).moveInto(answer))
        return error;
    return then(std::move(answer));
  };
  std::string timeLeft = printed([&](raw_ostream &out) {
    if (task.deadline)
      out << llvm::format("; %g s", static_cast<double>(*task.deadline - now) / 1000);
  });
  return {.node = task.node,
          .text = present(graph, task),
          .prompt = promptFor(node, task) + timeLeft + "] ",
          .onLine = onLine,
          .onEndOfInput = [then] { llvm::cantFail(then(std::nullopt)); },
          .typeAhead = typeAheadFor(node, task),
          .optional = node.kind == Tag::Suggest && task.arguments.empty()};
}

Question consentFor(const Session &session, const BlockTask &task, const ExecutorOptions &options,
                    const std::function<void(bool)> &then) {
  const Graph &graph = session.record().graph;
  std::string text = printable(graph.describe(task.node)) + " wants to run:\n";
  std::set<std::string> envs;
  for (NodeId step : task.steps) {
    text += presentCommand(graph, step, session.binder().preview(step));
    envs.insert(graph.envName(step).str());
    envs.insert(writtenEnvOf(graph[step]).str());
  }
  for (const auto &[env, command] : options.commands)
    if (envs.contains(env))
      text += "  " + printable(env) + " steps are handed to: " + printable(command) + "\n";
  if (task.isDestructive)
    text += "  This can destroy data, and the turn has not asked first.\n";
  auto onLine = [then](StringRef line) -> Error {
    Expected<bool> agreed = isAllBlank(line) ? false : yesOrNo(line);
    if (!agreed)
      return agreed.takeError();
    then(*agreed);
    return Error::success();
  };
  return {.node = task.node,
          .text = text,
          .prompt = "Run " + Twine(task.steps.size() == 1 ? "it" : "them").str() + "? [y/N] ",
          .onLine = onLine,
          .onEndOfInput = [then] { then(false); },
          .typeAhead = TypeAhead::Discard};
}

} // namespace dialc
