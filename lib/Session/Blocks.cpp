// A block's way from the check of its syntax, through consent, to the end of its steps.
#include "Basic/Text.h"
#include "Commands/Sql/Rows.h"
#include "Session/Session.h"

namespace dialc {
namespace {

Outcome failureOf(const Graph &graph, NodeId node, bool timedOut, bool isQueryError) {
  Outcome outcome = timedOut ? timeoutOutcome(graph, node) : outcomeOn(graph, node, Side::Negative);
  outcome.isQueryError = isQueryError;
  return outcome;
}

} // namespace

std::optional<Task> Session::offerBlock(NodeId block) {
  if (nodes[block].phase == Phase::Idle && options.checksSyntax && !options.dryRun)
    if (std::vector<Script> scripts = binding.scriptsToCheck(block); !scripts.empty()) {
      enter(block, Phase::Checking);
      return SyntaxTask{block, std::move(scripts)};
    }
  BlockTask task = consent.requestFor(block);
  if (task.envs.empty() && !options.dryRun) {
    startBlock(block);
    return std::nullopt;
  }
  enter(block, Phase::Offered);
  nodes[block].shown = consent.valuesShownBy(block);
  return task;
}

Error Session::checked(NodeId block, ArrayRef<std::string> faults) {
  if (nodes[block].phase != Phase::Checking)
    return failure(graph.describe(block) + " waits for no check of its syntax");
  std::vector<Script> scripts = binding.scriptsToCheck(block);
  if (faults.size() != scripts.size())
    return failure(graph.describe(block) + " has " + countOf(scripts.size(), "script") +
                   " to check");
  for (auto [script, fault] : llvm::zip(scripts, faults))
    if (!fault.empty()) {
      refuse(script.step, "Python finds a syntax error on " + fault);
      return Error::success();
    }
  enter(block, Phase::Offered);
  enqueue(block);
  return Error::success();
}

Error Session::requireOffered(NodeId block) const {
  if (graph[block].steps && nodes[block].awaitsConsent() && !nodes[block].isQueued)
    return Error::success();
  return failure(graph.describe(block) + " is not waiting to start");
}

Error Session::decline(NodeId block) {
  if (Error error = requireOffered(block))
    return error;
  enter(block, Phase::Declined);
  return Error::success();
}

Error Session::permit(NodeId block, std::optional<Outcome> pretended) {
  assert(!pretended || options.dryRun);
  NodeState &state = nodes[block];
  if (Error error = requireOffered(block))
    return error;
  consent.grant(block, state.shown);
  if (pretended)
    state.answer = std::make_unique<Resolution>(Resolution{*pretended});
  if (consent.requestFor(block).envs.empty())
    startBlock(block);
  else
    enqueue(block);
  return Error::success();
}

void Session::startBlock(NodeId block) {
  commit({Type::Start, block});
  enter(block, Phase::Permitted);
  for (NodeId step : graph.stepsOf(block))
    if (scheduler.isPending(step))
      enqueue(step);
  finishIfDone(block);
}

void Session::refuse(NodeId step, std::string problem) {
  NodeId block = graph.blockOf(step);
  Resolution failed{.outcome = outcomeOn(graph, step, Side::Negative),
                    .step = StepRecord{.problem = std::move(problem)}};
  commit({Type::Start, block});
  commit({Type::Refuse, step, {}, std::move(failed)});
  finishIfDone(block);
}

/// An answer may take back the yes that a waiting block had, or give it the one that it lacked.
void Session::reviewOffers(NodeId resolved) {
  if (!graph[resolved].isQuestion())
    return;
  for (const Yield &yield : graph.yieldsOf(resolved)) {
    for (NodeId block : graph.observersOf(yield.event)) {
      Phase phase = graph[block].steps ? nodes[block].phase : Phase::Idle;
      if (phase != Phase::Offered && phase != Phase::Declined && phase != Phase::Checking)
        continue;
      if (!scheduler.isPending(block)) {
        withdraw(block, CancelTask::Reason::Withdrawn);
        enter(block, Phase::Idle);
      } else if (phase == Phase::Offered && !options.dryRun &&
                 consent.requestFor(block).envs.empty()) {
        withdraw(block, CancelTask::Reason::Withdrawn);
        enqueue(block);
      }
    }
  }
}

std::optional<Task> Session::startStep(NodeId step) {
  if (nodes[step].phase == Phase::Interrupted)
    return InterruptedTask{step};
  commit({Type::Start, step});
  Expected<StepTask> task = binding.bind(step);
  if (task)
    return std::move(*task);
  finishStep(step, {.problem = llvm::toString(task.takeError())});
  return std::nullopt;
}

void Session::finishStep(NodeId step, StepResult result) {
  StringRef text = result.out.ends(CappedText::capacity).head;
  bool isQueryError = graph[step].failsWithoutRows && !result.succeeded();
  std::optional<Rows> rows;
  if (graph[step].env == Env::Sql && result.succeeded())
    rows = Rows::read(result.rows.empty() ? text : result.rows);
  if (result.succeeded() && graph[step].failsWithoutRows &&
      (rows ? rows->isEmpty() : isAllBlank(text)))
    result.problem = "the query found no rows";
  if (rows)
    result.out = CappedText(rows->describe());
  StepRecord kept = budget.fit(result, values.isReferenced(step), options.secrets);
  if (rows && rows->omitted > 0)
    kept.flaw = Flaw::Cut;
  else if (rows && kept.flaw != Flaw::None)
    rows.reset();
  if (rows && values.isReferenced(step))
    kept.rows = rows->toJson();
  if (kept.directory.empty())
    llvm::consumeError(binding.directoryFor(step).moveInto(kept.directory));
  resolve(step, {result.succeeded() ? outcomeOn(graph, step, Side::Positive)
                                    : failureOf(graph, step, result.timedOut, isQueryError),
                 {},
                 std::move(kept)});
  finishIfDone(graph.blockOf(step));
}

void Session::finishIfDone(NodeId block) {
  if (!scheduler.isDone(block))
    return;
  // A host may end an interrupted step while its block waits for consent.
  if (nodes[block].phase == Phase::Offered)
    withdraw(block, CancelTask::Reason::Withdrawn);
  std::vector<NodeId> failed = turn.failures(graph[block].steps);
  bool timedOut = llvm::any_of(failed, [&](NodeId step) {
    const Resolution &ended = turn.resolutions[step];
    return ended.step ? ended.step->timedOut : ended.outcome.kind == "timeout";
  });
  bool isQueryError = llvm::any_of(
      failed, [&](NodeId step) { return turn.resolutions[step].outcome.isQueryError; });
  const std::unique_ptr<Resolution> &pretended = nodes[block].answer;
  if (!failed.empty())
    resolve(block, {failureOf(graph, block, timedOut, isQueryError)});
  else
    resolve(block, {pretended ? pretended->outcome : outcomeOn(graph, block, Side::Positive)});
}

} // namespace dialc
