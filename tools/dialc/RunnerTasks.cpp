// What a run does with each kind of task.
#include "Basic/Text.h"
#include "Commands/Shell/Parse/Quoting.h"
#include "Runner.h"
#include "Terminal/Questions.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

void Runner::start(const ShowTask &task) { reporter->show(task); }

void Runner::start(const AskTask &task) {
  NodeId node = task.node;
  std::optional<Resolution> scripted = script.take(node);
  if (!scripted && task.isAllowed)
    scripted = llvm::cantFail(readAnswer(graph, node, "selected"));
  // Nothing comes of answering a mere suggestion that nothing observes.
  bool matters = graph[node].kind != Tag::Suggest || !task.arguments.empty() ||
                 llvm::any_of(graph.yieldsOf(node),
                              [&](const Yield &yield) { return graph[yield.event].isObserved(); });
  if (!scripted && prompter && matters)
    return prompter->ask(questionFor(graph, task, now, [this, node](auto typed) {
      now = readClock();
      return answer(node, std::move(typed));
    }));
  reporter->show(task);
  if (scripted)
    reporter->showScripted(*scripted);
  if (Error error = answer(node, std::move(scripted)))
    reasons[node] = "its answer was refused: " + llvm::toString(std::move(error));
}

Error Runner::answer(NodeId node, std::optional<Resolution> given) {
  if (given)
    return session->answer(node, std::move(*given), now);
  reasons[node] =
      "it needs --answer " + shellQuote(graph.fullId(node)) + "=" + possibleAnswers(graph, node);
  return Error::success();
}

void Runner::start(const BlockTask &task) {
  if (auto fault = dryRun ? std::nullopt : steps->checkSyntax(*session, task))
    return llvm::cantFail(session->refuse(fault->step, fault->message));
  auto then = [this, task](bool agreed) {
    if (!agreed) {
      reasons[task.node] = prompter ? "consent was not given"
                                    : "it needs consent, at a terminal or by --allow " +
                                          shellQuote(llvm::join(task.needsConsent, ","));
      return;
    }
    std::optional<Resolution> scripted = script.take(task.node);
    // The yes that the block waited on may have been taken back since.
    if (Error error =
            session->permit(task.node, scripted ? std::optional(scripted->outcome) : std::nullopt))
      screen.printError(printable(llvm::toString(std::move(error))) + "\n");
  };
  if (!task.needsConsent.empty() && prompter)
    prompter->ask(consentFor(*session, task, options.executors, then));
  else
    then(task.needsConsent.empty());
}

void Runner::handleInterrupted(NodeId step) {
  int group = journal->earlierGroups[graph.fullId(step)];
  if (!options.retry)
    reasons[step] = "it started earlier and never finished; --retry runs it again";
  else if (isGroupAlive(group))
    reasons[step] = "its earlier run is still going, as process group " + std::to_string(group);
  else
    llvm::cantFail(session->retry(step));
}

void Runner::start(const StepTask &task) {
  NodeId step = task.node;
  if (task.interrupted)
    return handleInterrupted(step);
  drainLog();
  if (prompter)
    prompter->noteStep();
  reporter->stepStarted(step);
  if (dryRun) {
    std::optional<Resolution> scripted = script.take(step);
    return llvm::cantFail(session->pretend(
        step, scripted ? scripted->outcome : outcomeOn(graph, step, Side::Positive)));
  }

  trace.flush();
  if (goesToServer(step))
    return callTool(step, task.arguments);
  startProcess(step, [&](Process::OnOutput onOutput, Gate gate) {
    return steps->start(task, std::move(onOutput), gate);
  });
}

void Runner::startProcess(NodeId node, function_ref<Error(Process::OnOutput, Gate)> launch) {
  auto show = [this, node](bool isError, StringRef bytes) {
    reporter->stepOutput(node, isError, bytes);
    // One turn of the loop may read megabytes from each step.
    if (isOutputBehind())
      steps->pauseOutput(true);
  };
  // The journal must know of a step and its process before the step can have any effect.
  auto record = [&](pid_t group) {
    journal->addProcess(node, group);
    commit(true);
    return stopReason.empty();
  };
  if (Error error = launch(show, journal ? Gate(record) : Gate()))
    finishStep(node, {.problem = llvm::toString(std::move(error))});
}

void Runner::finishEndedSteps() {
  finishEndedCalls();
  for (const auto &[step, result] : steps->takeFinished())
    finishStep(step, result);
}

void Runner::finishStep(NodeId step, const StepResult &result) {
  reporter->stepEnded(step);
  // A step that was cut short has not failed: what it did is unknown, as after a crash.
  if (!stopReason.empty() && !result.problem.empty())
    reasons[step] = result.problem;
  else
    llvm::cantFail(session->finish(step, result));
}

} // namespace dialc
