#include "Session/ScriptedAnswers.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"

namespace dialc {

bool ScriptedAnswers::sameAnswer(const Resolution &given, const Resolution &earlier) const {
  bool sameValue =
      given.value == earlier.value || secrets.maskJson(given.value.json) == earlier.value.json;
  // An accepted proposal has since ended one way or the other, with its arguments as its value.
  if (earlier.action && (earlier.step || earlier.action->status == ActionStatus::Invalid))
    return !earlier.step || (given.isPositive() &&
                             (given.value.json.empty() || !earlier.action->edited || sameValue));
  return given.outcome.kind == earlier.outcome.kind &&
         given.outcome.condition == earlier.outcome.condition && sameValue;
}

Error ScriptedAnswers::add(Session &session, StringRef flag, bool dryRun) {
  const Graph &graph = session.record().graph;
  auto wrong = [&](const Twine &reason) {
    return failure("--answer " + quote(flag) + ": " + reason);
  };
  // Both an id and a value may hold `=`.
  size_t equals = flag.find('=');
  if (equals == npos)
    return wrong("write ID=VALUE");
  while (equals != npos && !session.find(flag.take_front(equals)))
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

  NodeId node = session.find(flag.take_front(equals));
  if (!dryRun && (graph[node].kind == Tag::Step || graph[node].steps))
    return wrong("only --dry-run can pretend how a command ends");
  Expected<Resolution> answer = readAnswer(graph, node, flag.substr(equals + 1));
  if (!answer)
    return wrong(llvm::toString(answer.takeError()));
  if (Error error = session.checkAnswer(node, *answer))
    return wrong(llvm::toString(std::move(error)));
  std::vector<Resolution> &list = answers[node].list;
  NodeId block = graph.blockOf(node);
  if (!list.empty() && graph[block ? block : node].until < 2 && !sameAnswer(list.back(), *answer))
    return wrong("an earlier --answer says otherwise");
  list.push_back(std::move(*answer));
  return Error::success();
}

std::optional<Resolution> ScriptedAnswers::take(NodeId node) {
  auto found = answers.find(node);
  if (found == answers.end())
    return std::nullopt;
  auto &[list, next] = found->second;
  return list[std::min(next++, list.size() - 1)];
}

void ScriptedAnswers::noteReplayed(NodeId node, const Resolution &resolution) {
  auto found = answers.find(node);
  if (found == answers.end())
    return;
  if (auto &[list, next] = found->second; next < list.size() && sameAnswer(list[next], resolution))
    ++next;
}

Error ScriptedAnswers::checkAgainst(const Session &session) const {
  const Record &record = session.record();
  for (const auto &[node, scripted] : answers) {
    auto earlier = record.resolutions.find(node);
    // A list that starts with the journal's answers may go on to later rounds.
    bool looksAhead = scripted.next > 0 && record.scheduler.mayStillResolve(node);
    if (earlier != record.resolutions.end() &&
        record.scheduler.stateOf(node) == Scheduler::State::Resolved && !looksAhead &&
        !sameAnswer(scripted.list.back(), earlier->second))
      return failure("--answer contradicts the state file, in which " +
                     record.graph.describe(node) + " resolved as " +
                     quote(nameOf(record.graph, earlier->second.outcome)) +
                     "; --fresh starts the turn again");
    if (Error error = session.checkAnswer(
            node, scripted.list[std::min(scripted.next, scripted.list.size() - 1)]))
      return failure(llvm::toString(std::move(error)) +
                     "; run without its --answer, so that it is asked anew");
  }
  return Error::success();
}

bool ScriptedAnswers::answersOpenQuestion(const Record &record) const {
  return llvm::any_of(answers, [&](const auto &entry) {
    return record.scheduler.stateOf(entry.first) == Scheduler::State::Running;
  });
}

} // namespace dialc
