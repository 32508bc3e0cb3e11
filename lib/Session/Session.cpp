// Hands out what is ready, and takes answers and results.
#include "Session/Session.h"

#include "Basic/Text.h"

#include <cmath>

namespace dialc {
namespace {

Time deadlineFor(const Node &ask, Time now) {
  constexpr double longest = 1e15;
  return now + static_cast<Time>(std::min(std::ceil(ask.timeout * 1000), longest));
}

/// Roughly the memory that a task points to.
size_t sizeOf(const Task &task) {
  size_t size = 0;
  if (const auto *step = std::get_if<StepTask>(&task))
    size += step->filled.size() + step->arguments.size();
  if (const auto *show = std::get_if<ShowTask>(&task)) {
    size += show->content.text.size();
    for (const Content::Payload &payload : show->content.payloads)
      size += payload.text.size();
  }
  return size;
}

bool isWork(const Task &task) {
  return std::holds_alternative<StepTask>(task) || std::holds_alternative<ActionTask>(task);
}

Task saveBefore(const std::deque<Task> &waiting) {
  return SaveTask{.precedesWork = llvm::any_of(waiting, isWork)};
}

void keepLastOfEach(SmallVectorImpl<NodeId> &nodes, size_t nodeCount) {
  std::vector<uint32_t> occurrences(nodeCount);
  for (NodeId node : nodes)
    ++occurrences[node.index];
  llvm::erase_if(nodes, [&](NodeId node) { return --occurrences[node.index] > 0; });
}

} // namespace

Session::Session(const Graph &graph, SessionOptions hostOptions)
    : graph(graph), options(std::move(hostOptions)), turn(graph, options.externalsHaveFired),
      values(graph, std::move(options.inherited)),
      budget(llvm::count_if(graph.nodes, [](const Node &node) {
        return node.kind == Tag::Step || node.isProposal;
      })) {
  for (NodeId act : graph.outer().nodes)
    nodes[act].isActionable = isActionable(act);
}

std::optional<Task> Session::next(Time now, size_t jobs) {
  if (turn.stopped)
    return outbox.take(saveBefore);
  queueReady();
  bool hasQueuedExpired = false;
  while (!deadlines.empty() && deadlines.begin()->first <= now) {
    NodeId ask = deadlines.begin()->second;
    hasQueuedExpired |= nodes[ask].isQueued;
    withdraw(ask, CancelTask::Reason::Expired);
    resolve(ask, {timeoutOutcome(graph, ask)});
  }
  // A resumed question that repeats must not keep the place of its last round.
  if (hasQueuedExpired)
    std::erase_if(acts, [&](NodeId act) { return !nodes[act].isQueued; });
  while (std::optional<Task> task = outbox.wantsMore() ? prepare(now, jobs) : std::nullopt) {
    size_t bytes = sizeOf(*task);
    outbox.add(std::move(*task), bytes);
  }
  return outbox.take(saveBefore);
}

std::optional<Task> Session::prepare(Time now, size_t jobs) {
  for (;;) {
    queueReady();
    std::optional<Task> task;
    if (NodeId declared = takeQueued(declares))
      task = declare(declared);
    else if (NodeId act = takeQueued(acts))
      task = startAct(act, now);
    else if (NodeId node = working < jobs ? takeQueued(work) : NodeId())
      task = graph[node].kind == Tag::Step ? startStep(node) : callAction(node);
    else
      return std::nullopt;
    if (task)
      return task;
  }
}

void Session::queueReady() {
  SmallVector<NodeId> ready;
  scheduler.takeReady(ready);
  // What a replay left unresolved is taken up again, in the order in which it last became ready.
  // A block brings its own steps.
  if (!std::exchange(begun, true))
    keepLastOfEach(ready, graph.nodes.size());
  for (NodeId node : ready)
    if (NodeId block = graph.blockOf(node);
        scheduler.isPending(node) && (!block || nodes[block].phase == Phase::Permitted))
      enqueue(node);
}

void Session::enqueue(NodeId node) {
  if (std::exchange(nodes[node].isQueued, true))
    return;
  Tag kind = graph[node].kind;
  bool startsWork = kind == Tag::Step || nodes[node].phase == Phase::Accepted;
  (kind == Tag::Declare ? declares : (startsWork ? work : acts)).push_back(node);
}

NodeId Session::takeQueued(std::deque<NodeId> &queue) {
  // A node that was resolved while it stood here is no longer queued.
  while (!queue.empty()) {
    NodeId node = queue.front();
    queue.pop_front();
    if (std::exchange(nodes[node].isQueued, false) && scheduler.isPending(node))
      return node;
  }
  return {};
}

void Session::enter(NodeId node, Phase phase) {
  working -= std::exchange(nodes[node].phase, phase) == Phase::Working ? 1 : 0;
  working += phase == Phase::Working ? 1 : 0;
}

void Session::dropTaskOf(NodeId node) {
  outbox.dropIf([&](const Task &task) { return nodeOf(task) == node; });
}

void Session::withdraw(NodeId node, CancelTask::Reason reason) {
  dropTaskOf(node);
  outbox.addUrgent(CancelTask{node, reason});
}

std::optional<Time> Session::nextDeadline() const {
  return deadlines.empty() || turn.stopped ? std::nullopt : std::optional(deadlines.begin()->first);
}

/// Nothing in a turn replaces a value of the host's.
StringRef Session::keySetBy(NodeId node) const {
  StringRef key = graph[node].contextKey();
  return key.empty() || values.context.findHostEntry(key) ? "" : key;
}

LogEntry Session::resolutionOfDeclare(NodeId act) {
  LogEntry entry{Type::Resolve, act, {}, {outcomeOn(graph, act, Side::Positive)}};
  if (!declaresArguments(graph, act)) {
    entry.resolution.value = values.declaredBy(act);
    entry.key = keySetBy(act);
  }
  return entry;
}

std::optional<Task> Session::declare(NodeId act) {
  commit({Type::Start, act});
  commit(resolutionOfDeclare(act));
  if (declaresArguments(graph, act))
    return std::nullopt;
  return ShowTask{act, {}, keySetBy(act) != graph[act].contextKey()};
}

std::optional<Task> Session::startAct(NodeId act, Time now) {
  const Node &node = graph[act];
  if (node.steps)
    return offerBlock(act);
  if (nodes[act].isActionable)
    return offerProposal(act);
  commit({Type::Start, act});
  Content content = values.contentOf(act, options.secrets);
  if (hasOneOutcome(node)) {
    resolve(act, {outcomeOn(graph, act, Side::Positive)});
    return ShowTask{act, std::move(content)};
  }
  if (node.hasTimeout && !nodes[act].deadline)
    commit({.type = Type::Deadline, .node = act, .deadline = deadlineFor(node, now)});
  return AskTask{act, std::move(content), nodes[act].deadline};
}

Error Session::checkAnswer(NodeId node, const Resolution &answer) const {
  if (answer.outcome.condition.side == Side::ActionFailure && !options.dryRun)
    return failure("only a dry run can pretend how an action ends");
  if (nodes[node].phase == Phase::Offered && isYes(graph[node], answer) &&
      nodes[node].hostVersion != given.version())
    return failure(graph.describe(node) + " was asked while " + given.lastChange() +
                   " had another value");
  if (!answer.action || !answer.action->edited)
    return Error::success();
  std::vector<CallFault> faults = binding.findEditFaults(node, answer.value.json);
  return faults.empty() ? Error::success() : failure(invalidBecause(faults).hint);
}

Error Session::answer(NodeId node, Resolution answer, Time now) {
  if (!graph[node].isQuestion())
    return failure(graph.describe(node) + " is no question");
  if (nodes[node].phase != Phase::Offered)
    return failure(graph.describe(node) + " is not open");
  if (graph[node].isProposal != answer.action.has_value() ||
      (answer.outcome.kind != handedOff.kind &&
       !outcomeNamed(graph, node, nameOf(graph, answer.outcome))))
    return failure(graph.describe(node) + " has no such outcome");
  if (Error error = checkAnswer(node, answer))
    return error;
  if (nodes[node].deadline && *nodes[node].deadline <= now)
    return failure("the time to answer " + graph.describe(node) + " has run out");
  if (answer.isPositive() && nodes[node].isActionable)
    return accept(node, std::move(answer));
  // A card is the turn's text, and an edit the person's.
  if (graph[node].kind == Tag::Suggest && !(answer.action && answer.action->edited))
    answer.value = values.fillJson(node, answer.value.json);
  dropTaskOf(node);
  resolve(node, std::move(answer));
  return Error::success();
}

Error Session::retry(NodeId node) {
  if (nodes[node].phase != Phase::Interrupted)
    return failure(graph.describe(node) + " was not interrupted");
  NodeId block = graph.blockOf(node);
  // To fail now would tell the model that the first attempt did nothing.
  bool canRun = block ? !llvm::errorToBool(binding.bind(node).takeError())
                      : !prepareCall(node) && nodes[node].answer->value.flaw == Flaw::None &&
                            options.route(actionOf(graph[node])) != ActionRoute::None;
  if (!canRun)
    return Error::success();
  enter(node, block ? Phase::Idle : Phase::Accepted);
  if (!block || nodes[block].phase == Phase::Permitted)
    enqueue(node);
  return Error::success();
}

Error Session::finish(NodeId node, const StepResult &result) {
  if (!nodes[node].isUnfinished())
    return failure(graph.describe(node) + " is no step or action that is running");
  // What a stop cut short has not failed: what it did is unknown, as after a crash.
  if (turn.stopped && (!result.problem.empty() || result.endedBySignal()))
    enter(node, Phase::Interrupted);
  else if (graph[node].kind == Tag::Step)
    finishStep(node, result);
  else
    finishAction(node, result);
  return Error::success();
}

Error Session::pretend(NodeId node, const Outcome &outcome) {
  assert(options.dryRun);
  if (!nodes[node].isUnfinished())
    return failure(graph.describe(node) + " is no step or action that is running");
  NodeId block = graph.blockOf(node);
  resolve(node, block ? Resolution{outcome} : *nodes[node].answer);
  if (block)
    finishIfDone(block);
  return Error::success();
}

Error Session::fire(StringRef event) {
  if (!findExternal(event))
    return failure(quote(event) + " is no event of the host's that this turn names");
  commit({.type = Type::Fire, .key = event.str()});
  return Error::success();
}

Error Session::saved() {
  if (!outbox.isSaving())
    return failure("no save is under way");
  outbox.endSave();
  return Error::success();
}

void Session::stop() {
  if (std::exchange(turn.stopped, true))
    return;
  outbox.dropIf([&](const Task &task) {
    if (isWork(task) && nodes[nodeOf(task)].phase == Phase::Working)
      enter(nodeOf(task), Phase::Interrupted);
    return true;
  });
  for (NodeId node : graph.allNodes())
    if (Phase phase = nodes[node].phase;
        phase == Phase::Checking || phase == Phase::Offered || nodes[node].isUnfinished())
      outbox.addUrgent(CancelTask{node, CancelTask::Reason::Stopped});
}

/// An ask that ends with no answer unsets its key, so that no earlier value passes for one.
void Session::resolve(NodeId node, Resolution resolution) {
  commit({Type::Resolve, node, keySetBy(node).str(), std::move(resolution)});
  reviewOffers(node);
}

} // namespace dialc
