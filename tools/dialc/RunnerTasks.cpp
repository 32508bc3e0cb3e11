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
    scripted = unaskedYes(graph, node);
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

void Runner::start(const SyntaxTask &task) {
  llvm::cantFail(session->checked(task.node, steps->checkSyntax(task)));
}

void Runner::start(const BlockTask &task) {
  if (!task.envs.empty() && !prompter) {
    std::string flags =
        task.hasUnlistedEnv ? " --allow " + shellQuote(llvm::join(task.envs, ",")) : "";
    reasons[task.node] =
        (task.isDestructive ? "it can destroy data, and nobody has said yes; " : "") +
        ("it needs consent, at a terminal or by" + flags) +
        (task.isDestructive ? " --allow-destructive" : "");
    return;
  }
  auto then = [this, task](bool agreed) {
    if (!agreed) {
      reasons[task.node] = "consent was not given";
      return llvm::cantFail(session->decline(task.node));
    }
    std::optional<Resolution> scripted = script.take(task.node);
    llvm::cantFail(
        session->permit(task.node, scripted ? std::optional(scripted->outcome) : std::nullopt));
  };
  if (task.envs.empty())
    then(true);
  else
    prompter->ask(consentFor(*session, task, options.executors, then));
}

void Runner::start(const CancelTask &task) {
  if (task.reason == CancelTask::Reason::Stopped) {
    steps->stop(task.node, stopReason);
    if (auto call = calls.find(task.node); call != calls.end())
      call->second->stop(stopReason);
    return finishEndedSteps();
  }
  bool hasExpired = task.reason == CancelTask::Reason::Expired;
  bool wasAsked =
      prompter && prompter->withdraw(task.node, hasExpired ? "no answer in time" : "withdrawn");
  if (hasExpired && !wasAsked)
    screen.print("(" + printable(graph.describe(task.node)) + " had no answer in time)\n");
}

void Runner::start(const SaveTask &task) {
  commit(task.precedesWork);
  llvm::cantFail(session->saved());
}

void Runner::start(const InterruptedTask &task) {
  NodeId step = task.node;
  int group = journal->earlierGroups[graph.fullId(step)];
  if (!options.retry)
    reasons[step] = "it started earlier and never finished; --retry runs it again";
  else if (isGroupAlive(group))
    reasons[step] = "its earlier run is still going, as process group " + std::to_string(group);
  else if (llvm::cantFail(session->retry(step)); session->record().nodes[step].isUnfinished())
    reasons[step] = "it started earlier and never finished, and lacks what it needs to run again";
}

void Runner::start(const StepTask &task) {
  NodeId step = task.node;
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

void Runner::start(const ActionTask &task) {
  NodeId node = task.node;
  reporter->stepStarted(node);
  if (dryRun)
    return llvm::cantFail(session->pretend(node, outcomeOn(graph, node, Side::Positive)));

  trace.flush();
  if (goesToServer(node))
    return callTool(node, task.arguments);
  std::string input = jsonObject([&](JsonWriter &json) {
    json.key("id").string(replyIdOf(graph, node));
    json.key("action").string(task.action);
    json.key("arguments").raw(task.arguments);
    json.key("context").raw(session->context().asJson());
  });
  startProcess(node, [&](Process::OnOutput onOutput, Gate gate) {
    return steps->startCommand(node, options.actionCommand, input + "\n", std::move(onOutput),
                               gate);
  });
}

void Runner::startProcess(NodeId node, function_ref<Error(Process::OnOutput, Gate)> launch) {
  auto show = [this, node](bool isError, StringRef bytes) {
    reporter->stepOutput(node, isError, bytes);
    // One turn of the loop may read megabytes from each step.
    if (isOutputBehind())
      steps->pauseOutput(true);
  };
  // The journal must know of the process before that can have any effect.
  auto record = [&](pid_t group) {
    journal->addProcess(node, group);
    commit(false);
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
  llvm::cantFail(session->finish(step, result));
  if (session->record().nodes[step].isUnfinished())
    reasons[step] = result.problem;
}

} // namespace dialc
