// The open turn's tasks, as events for the person and as work for the host.
#include "Basic/Text.h"
#include "Conversation/Conversation.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace dialc {
namespace {

/// A task's `contextVersion` has the number of its turn above these bits.
constexpr unsigned versionBits = 28;

/// A loop of acts needs nothing from the host, so nothing else would end it.
constexpr size_t maxTasksAtOnce = 100'000;

/// Whether all that the block has left to start was interrupted, and so will not run again.
bool isOnlyInterrupted(const Record &record, NodeId block) {
  return record.scheduler.stateOf(block) == Scheduler::State::Running &&
         llvm::none_of(record.stepsToRun(block), [&](NodeId step) {
           return record.scheduler.stateOf(step) == Scheduler::State::Ready;
         });
}

} // namespace

void Conversation::takeTasks(Time now, bool mayStartWork) {
  const Graph &graph = turn->session().record().graph;
  for (size_t room = graph.nodes.size() + maxTasksAtOnce;
       std::optional<Task> task = turn->nextTask(now, mayStartWork); --room) {
    if (room == 0)
      turn->session().stop();
    if (const auto *shown = std::get_if<ShowTask>(&*task)) {
      show(*shown);
    } else if (std::holds_alternative<AskTask>(*task) || std::holds_alternative<BlockTask>(*task)) {
      ask(*task);
    } else if (const auto *cancel = std::get_if<CancelTask>(&*task)) {
      if (cancel->reason == CancelTask::Reason::Stopped)
        continue;
      std::string node = graph.fullId(cancel->node);
      if (auto question = state.questions.extract(node))
        outbox.dropIf([&](const Output &output) { return output.id == question.mapped().id; });
      state.declined.erase(node);
      questionEvents.erase(cancel->node);
      outbox.noteChange();
    } else if (!std::holds_alternative<InterruptedTask>(*task)) {
      startWork(std::move(*task));
    }
  }
}

void Conversation::show(const ShowTask &task) {
  const Graph &graph = turn->session().record().graph;
  std::string node = graph.fullId(task.node);
  std::string id;
  if (call && call->display) {
    id = call->display->showAct(node, task.content.text);
  } else {
    id = newId(node);
    if (!task.content.text.empty())
      showText(id, task.content.text);
  }
  if (!task.content.payloads.empty())
    add(showEvent(*turn, graph, id, task));
}

void Conversation::ask(const Task &task) {
  Session &session = turn->session();
  const Graph &graph = session.record().graph;
  NodeId node = nodeOf(task);
  std::string name = graph.fullId(node);
  if (graph[node].steps &&
      (state.declined.contains(name) || isOnlyInterrupted(session.record(), node)))
    return llvm::cantFail(session.decline(node));

  const NodeState &asked = session.record().nodes[node];
  std::string shown = std::to_string(asked.hostVersion) +
                      (graph[node].steps ? llvm::utohexstr(llvm::xxHash64(asked.shown)) : "");
  OpenQuestion &question = state.questions[name];
  bool isNew = question.id.empty() || question.shown != shown;
  if (isNew)
    question = {newId(name), std::move(shown)};
  Output event = questionEvent(*turn, graph, question.id, task);
  if (isNew || (call && call->repeatsQuestions))
    add(event);
  questionEvents.insert_or_assign(node, std::move(event));
}

void Conversation::startWork(Task task) {
  Session &session = turn->session();
  const Graph &graph = session.record().graph;
  NodeId node = nodeOf(task);
  std::string name = graph.fullId(node);
  const auto *syntax = std::get_if<SyntaxTask>(&task);
  // A block that has come as far as consent was checked before it was saved.
  if (syntax && (state.questions.contains(name) || state.declined.contains(name)))
    return llvm::cantFail(session.checked(node, std::vector<std::string>(syntax->scripts.size())));

  std::string id = newId(name);
  working[id] = node;
  if (syntax)
    return add(workTask(*turn, id, "", task));
  auto *step = std::get_if<StepTask>(&task);
  (step ? step->contextVersion : std::get<ActionTask>(task).contextVersion) |= state.turnNumber
                                                                               << versionBits;
  add(startEvent(graph, id, node));
  add(workTask(*turn, id, state.id + ":" + id, task));
}

Error Conversation::report(StringRef id, Report give) {
  auto found = working.find(std::string_view(id));
  if (found == working.end())
    return failure("no task with the id " + quote(printable(id)) + " is at work");
  NodeId node = found->second;
  const Record &record = turn->session().record();
  const Graph &graph = record.graph;
  // The check of a block that was withdrawn or stopped comes to nothing.
  if (!graph[node].steps || (record.nodes[node].phase == Phase::Checking && !record.stopped))
    give(*turn, node);
  if (!graph[node].steps && !record.nodes[node].isUnfinished()) {
    add(resultEvent(graph, id, node, record.resolutions.at(node)));
    ++results;
  }
  working.erase(found);
  outbox.noteChange();
  return Error::success();
}

std::pair<const Context *, size_t> Conversation::contextAt(uint64_t version) {
  if (turn && version >> versionBits == state.turnNumber)
    return {&turn->session().context(), version - (state.turnNumber << versionBits)};
  JsonValue object;
  readJson(state.context, 2, object);
  pastContext = Context::fromHandover(object);
  return {&pastContext, pastContext.version()};
}

/// Empty for a turn that only showed things.
std::string Conversation::resultsOfTurn(bool isSuperseded) const {
  if (!turn)
    return "";
  Session &session = turn->session();
  if (session.record().resolutions.empty() && session.record().waiting().empty())
    return "";
  ReplyStyle style{options.replyLimit, isSuperseded};
  for (const std::string &block : state.declined)
    style.declined.insert(session.find(block));
  return (state.owed.user.empty() ? "" : "\n") + replyTo(session.record(), style);
}

void Conversation::closeTurn(bool isSuperseded) {
  state.owed.user += resultsOfTurn(isSuperseded);
  if (turn)
    state.context = turn->context();
  turn.reset();
  working.clear();
  outbox.dropIf([](const Output &output) {
    return output.kind == Output::Kind::Question ||
           (output.kind == Output::Kind::Task && !output.id.empty());
  });
  questionEvents.clear();
  state.questions.clear();
  state.declined.clear();
  state.idCounts.clear();
}

/// Each call that failed, with how it did, as one text.
std::set<std::string> Conversation::failuresOfTurn() const {
  std::set<std::string> failures;
  if (!turn)
    return failures;
  const Session &session = turn->session();
  const Graph &graph = session.record().graph;
  for (const auto &[node, resolution] : session.record().resolutions) {
    bool isInvalid = resolution.action && resolution.action->status == ActionStatus::Invalid;
    if (resolution.isPositive() || !(resolution.step || isInvalid))
      continue;
    std::string text = actionOf(graph[node]).str() + resolution.value.json;
    if (graph[node].kind == Tag::Step) {
      text += textValue(*graph[node].item);
      for (const NamedValue &value : session.binder().preview(node))
        text += value.json;
    }
    failures.insert(text + "\n" +
                    (isInvalid ? resolution.action->hint : errorOf(*resolution.step)));
  }
  return failures;
}

} // namespace dialc
