// Hands out what is ready, and takes the results.
#include "Session/Session.h"

#include "Basic/Text.h"

#include <cmath>

namespace dialc {
namespace {

Outcome failureOf(const Graph &graph, NodeId node, bool timedOut) {
  return timedOut ? timeoutOutcome(graph, node) : outcomeOn(graph, node, Side::Negative);
}

Time deadlineFor(const Node &ask, Time now) {
  constexpr double longest = 1e15;
  return now + static_cast<Time>(std::min(std::ceil(ask.timeout * 1000), longest));
}

} // namespace

Session::Session(const Graph &graph, SessionOptions given)
    : graph(graph), options(std::move(given)), turn(graph, options.externalsHaveFired),
      values(graph, std::move(options.inherited)),
      budget(llvm::count_if(
          graph.nodes, [](const Node &node) { return node.kind == Tag::Step || node.isProposal; })),
      phases(graph.nodes.size()) {
  for (NodeId act : graph.outer().nodes)
    if (routeOf(act) != ActionRoute::None)
      turn.actionable.insert(act);
}

std::optional<Task> Session::next(Time now, bool mayStartStep) {
  if (turn.stopped)
    return std::nullopt;
  queueReady();
  expire(now);
  for (;;) {
    queueReady();
    std::optional<Task> task;
    if (NodeId declared = takeQueued(declares))
      task = declare(declared);
    else if (NodeId act = takeQueued(acts))
      task = startAct(act, now);
    else if (NodeId step = mayStartStep ? takeQueued(steps) : NodeId())
      task = startStep(step);
    else
      return std::nullopt;
    if (task)
      return task;
  }
}

void Session::queueReady() {
  SmallVector<NodeId> ready;
  scheduler.takeReady(ready);
  // What a replay left unresolved is taken up again. A block brings its own steps.
  if (!std::exchange(begun, true)) {
    ready.clear();
    llvm::copy(graph.outer().nodes, std::back_inserter(ready));
  }
  for (NodeId node : ready)
    if (scheduler.isPending(node))
      enqueue(node);
}

void Session::enqueue(NodeId node) {
  if (std::exchange(phases[node], Phase::Queued) == Phase::Queued)
    return;
  Tag kind = graph[node].kind;
  (kind == Tag::Declare ? declares : (kind == Tag::Step ? steps : acts)).push_back(node);
}

NodeId Session::takeQueued(std::deque<NodeId> &queue) {
  // A node that was resolved while it stood here is no longer queued.
  while (!queue.empty()) {
    NodeId node = queue.front();
    queue.pop_front();
    if (phases[node] != Phase::Queued)
      continue;
    phases[node] = Phase::None;
    if (scheduler.isPending(node))
      return node;
  }
  return {};
}

std::optional<Time> Session::nextDeadline() const {
  return deadlines.empty() ? std::nullopt : std::optional(deadlines.begin()->first);
}

void Session::expire(Time now) {
  while (!deadlines.empty() && deadlines.begin()->first <= now) {
    NodeId ask = deadlines.begin()->second;
    resolve(ask, {timeoutOutcome(graph, ask)});
  }
}

/// The entry has no key if the declare holds arguments, or the host has set the key.
LogEntry Session::resolutionOfDeclare(NodeId act) {
  LogEntry entry{Type::Resolve, act, {}, {outcomeOn(graph, act, Side::Positive)}};
  if (declaresArguments(graph, act))
    return entry;
  entry.resolution.value = values.declaredBy(act);
  if (const Context::Entry *known = values.context.find(graph[act].contextKey());
      !known || !known->fromHost)
    entry.key = graph[act].contextKey();
  return entry;
}

std::optional<Task> Session::declare(NodeId act) {
  commit({Type::Start, act});
  LogEntry entry = resolutionOfDeclare(act);
  bool overruled = entry.key != graph[act].contextKey();
  commit(std::move(entry));
  if (declaresArguments(graph, act))
    return std::nullopt;
  return ShowTask{act, {}, overruled};
}

std::optional<Task> Session::startAct(NodeId act, Time now) {
  const Node &node = graph[act];
  if (node.steps)
    return offerBlock(act);
  if (turn.actionable.contains(act))
    return offerProposal(act);
  commit({Type::Start, act});
  Content content = values.contentOf(act, options.secrets);
  if (hasOneOutcome(node)) {
    resolve(act, {outcomeOn(graph, act, Side::Positive)});
    return ShowTask{act, std::move(content)};
  }
  if (!node.hasTimeout)
    return AskTask{act, std::move(content)};
  if (!deadlineOf.contains(act))
    commit({.type = Type::Deadline, .node = act, .deadline = deadlineFor(node, now)});
  return AskTask{act, std::move(content), deadlineOf[act]};
}

Error Session::answer(NodeId node, Resolution answer, Time now) {
  if (!graph[node].isQuestion())
    return failure(graph.describe(node) + " is no question");
  if (scheduler.stateOf(node) != State::Running || accepted.contains(node))
    return failure(graph.describe(node) + " is not open");
  if (graph[node].isProposal != answer.action.has_value() ||
      (answer.outcome.kind != handedOff.kind &&
       !outcomeNamed(graph, node, nameOf(graph, answer.outcome))))
    return failure(graph.describe(node) + " has no such outcome");
  if (Error error = checkAnswer(node, answer))
    return error;
  if (auto deadline = deadlineOf.find(node);
      deadline != deadlineOf.end() && deadline->second <= now)
    return failure("the time to answer " + graph.describe(node) + " has run out");
  if (answer.isPositive() && turn.actionable.contains(node))
    return accept(node, std::move(answer));
  // A card is the turn's text, and an edit the person's.
  if (graph[node].kind == Tag::Suggest && !(answer.action && answer.action->edited))
    answer.value = values.fillJson(node, answer.value.json);
  resolve(node, std::move(answer));
  return Error::success();
}

BlockTask Session::offerBlock(NodeId block) {
  phases[block] = Phase::Offered;
  BlockTask task{block};
  std::set<StringRef> lacking;
  for (NodeId step : graph[graph[block].steps].nodes) {
    if (scheduler.stateOf(block) == State::Running && scheduler.stateOf(step) == State::Resolved)
      continue;
    task.steps.push_back(step);
    StringRef env = graph.envName(step);
    if (llvm::none_of(options.allowedEnvs,
                      [&](StringRef name) { return mainEnvName(name) == env; }))
      lacking.insert(env);
  }
  if (!options.dryRun && !consented.contains(block))
    llvm::transform(lacking, std::back_inserter(task.needsConsent), std::mem_fn(&StringRef::str));
  return task;
}

Error Session::permit(NodeId block, std::optional<Outcome> pretended) {
  assert(!pretended || options.dryRun);
  if (phases[block] != Phase::Offered || !scheduler.isPending(block))
    return failure(graph.describe(block) + " is not waiting to start");
  phases[block] = Phase::None;
  consented.insert(block);
  if (pretended)
    pretendedBlocks.insert_or_assign(block, *pretended);
  commit({Type::Start, block});
  turn.permitted.insert(block);
  for (NodeId step : graph[graph[block].steps].nodes) {
    if (scheduler.stateOf(step) == State::Running)
      interrupted.insert(step);
    if (scheduler.isPending(step))
      enqueue(step);
  }
  finishIfDone(block);
  return Error::success();
}

Error Session::refuse(NodeId step, StringRef problem) {
  NodeId block = graph.blockOf(step);
  if (!block || phases[block] != Phase::Offered || !scheduler.isPending(block))
    return failure(graph.describe(step) + " is in no block that is waiting to start");
  commit({Type::Start, block});
  commit({Type::Refuse,
          step,
          {},
          {outcomeOn(graph, step, Side::Negative), {}, StepRecord{.problem = problem.str()}}});
  finishIfDone(block);
  return Error::success();
}

std::optional<Task> Session::startStep(NodeId step) {
  if (interrupted.contains(step))
    return StepTask{.node = step, .interrupted = true};
  commit({Type::Start, step});
  Expected<StepTask> task = bind(step);
  if (task)
    return std::move(*task);
  finishStep(step, {.problem = llvm::toString(task.takeError())});
  return std::nullopt;
}

Error Session::retry(NodeId node) {
  if (!interrupted.erase(node))
    return failure(graph.describe(node) + " was not interrupted");
  if (calling.contains(node))
    retried.insert(node);
  enqueue(node);
  return Error::success();
}

Error Session::requireRunning(NodeId node) const {
  if (graph[node].kind == Tag::Step ? scheduler.stateOf(node) == State::Running
                                    : calling.contains(node))
    return Error::success();
  return failure(graph.describe(node) + " is no step or action that is running");
}

Error Session::finish(NodeId node, const StepResult &result) {
  if (Error error = requireRunning(node))
    return error;
  if (graph[node].kind == Tag::Step)
    finishStep(node, result);
  else
    finishAction(node, result);
  return Error::success();
}

Error Session::pretend(NodeId node, const Outcome &outcome) {
  assert(options.dryRun);
  if (Error error = requireRunning(node))
    return error;
  if (graph[node].kind != Tag::Step) {
    resolve(node, accepted[node]);
    return Error::success();
  }
  resolve(node, {outcome});
  finishIfDone(graph.blockOf(node));
  return Error::success();
}

void Session::finishStep(NodeId step, const StepResult &result) {
  // A host's driver may give its rows as JSON.
  auto hasNoRows = [](StringRef rows) { return isAllBlank(rows) || trimBlanks(rows) == "[]"; };
  if (result.succeeded() && graph[step].failsWithoutRows &&
      hasNoRows(result.out.ends(CappedText::capacity).head))
    return finishStep(step, {.exit = 0, .err = result.err, .problem = "the query found no rows"});
  StepRecord kept = budget.fit(result, values.isReferenced(step), options.secrets);
  if (kept.directory.empty())
    llvm::consumeError(directoryFor(step).moveInto(kept.directory));
  resolve(step, {result.succeeded() ? outcomeOn(graph, step, Side::Positive)
                                    : failureOf(graph, step, result.timedOut),
                 {},
                 std::move(kept)});
  finishIfDone(graph.blockOf(step));
}

void Session::finishIfDone(NodeId block) {
  if (!scheduler.isDone(block))
    return;
  std::vector<NodeId> failed = turn.failures(graph[block].steps);
  bool timedOut = llvm::any_of(failed, [&](NodeId step) {
    const Resolution &ended = turn.resolutions[step];
    return ended.step ? ended.step->timedOut : ended.outcome.kind == "timeout";
  });
  auto pretended = pretendedBlocks.extract(block);
  if (!failed.empty())
    resolve(block, {failureOf(graph, block, timedOut)});
  else
    resolve(block, {pretended ? pretended.mapped() : outcomeOn(graph, block, Side::Positive)});
}

Error Session::fire(StringRef event) {
  if (!findExternal(event))
    return failure(quote(event) + " is no event of the host's that this turn names");
  commit({.type = Type::Fire, .key = event.str()});
  return Error::success();
}

/// An ask that ends with no answer unsets its key, so that no earlier value passes for one.
void Session::resolve(NodeId node, Resolution resolution) {
  commit({Type::Resolve, node, graph[node].contextKey().str(), std::move(resolution)});
}

} // namespace dialc
