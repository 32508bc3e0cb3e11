#include "Run/Interpreter.h"

#include "Basic/ShellWords.h"
#include "Basic/Text.h"
#include "Run/Questions.h"
#include "Schema/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"

#include <csignal>

namespace dialc {
namespace {

/// With more output than this unwritten, what makes more of it has to wait.
constexpr size_t mostBacklog = 1 << 20;

NodeId takeFirst(std::deque<NodeId> &queue) {
  NodeId first = queue.front();
  queue.pop_front();
  return first;
}

} // namespace

Interpreter::Interpreter(const Graph &graph, const RunOptions &options, Console console)
    : graph(graph), options(options), screen(loop, console), record(graph) {}

Error Interpreter::run(raw_ostream *traceOut) {
  trace.writeTo(traceOut);
  if (Prompter::isPossible())
    prompter.emplace(loop, screen);
  watchSignals();
  // After a replay, what had started and not resolved is taken up again; a block brings its steps.
  SmallVector<NodeId> ready;
  scheduler.takeReady(ready);
  for (NodeId act : graph.outer().nodes)
    if (scheduler.stateOf(act) == State::Ready || scheduler.stateOf(act) == State::Running)
      enqueue(act);

  for (advance(); isBusy(); advance())
    sleep();
  if (journal && !stopping && record.waiting.empty())
    journal->recordEnd(record.status());
  commit(true);
  trace.ended(record);
  finished = true;
  narrator.summarize(record);
  screen.refresh();
  // After a signal, a reader that has stopped reading must not keep dialc alive.
  if (record.signal != 0) {
    screen.outbox.send();
    lastWords.start(1, [number = record.signal] { endBySignal(number); });
  }
  screen.outbox.drain();
  return journalFailure.empty() ? Error::success() : failure(journalFailure);
}

bool Interpreter::isBusy() const {
  return runner.runningCount() > 0 || (prompter && (prompter->isOpen() || prompter->hasNext(true)));
}

void Interpreter::sleep() {
  trace.flush();
  screen.refresh();
  screen.outbox.send();
  runner.pauseOutput(screen.outbox.backlog() > mostBacklog);
  loop.wait();
  finishEndedSteps();
}

void Interpreter::finishEndedSteps() {
  for (auto &[step, result] : runner.takeFinished())
    finishStep(step, std::move(result));
}

void Interpreter::watchSignals() {
  // A dry run with no terminal never sleeps, and has no child to end.
  if (options.dryRun && !prompter)
    return;
  for (int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT}) {
    // nohup has asked for this one to be ignored.
    if (struct sigaction old{};
        number == SIGHUP && sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_IGN)
      continue;
    signals.push_back(watchSignal(loop, number, this, [](uv_signal_t *caught, int signal) {
      static_cast<Interpreter *>(caught->data)->onSignal(signal);
    }));
  }
}

void Interpreter::onSignal(int number) {
  if (number == SIGCONT) {
    if (prompter)
      prompter->takeTerminalAgain();
    return;
  }
  if (finished)
    endBySignal(number);
  record.signal = number;
  stopRun("interrupted");
}

void Interpreter::stopRun(StringRef reason) {
  stopping = true;
  runner.stopAll(reason);
  if (prompter)
    prompter->abandon();
  finishEndedSteps();
}

void Interpreter::commit(bool durably) {
  if (!journal || !journalFailure.empty())
    return;
  if (Error error = journal->commit(durably)) {
    journalFailure = llvm::toString(std::move(error));
    stopRun("the state file cannot be written");
  }
}

void Interpreter::advance() {
  // A loop of acts may have no end, and Ctrl-C is heard only in the event loop.
  constexpr size_t nodesBetweenLooks = 4096;
  SmallVector<NodeId> ready;
  for (size_t count = 1; !stopping; ++count) {
    scheduler.takeReady(ready);
    for (NodeId node : ready)
      enqueue(node);
    if (count % nodesBetweenLooks == 0)
      keepUp();
    else if (!declares.empty() || !acts.empty())
      startAct(takeFirst(declares.empty() ? acts : declares));
    else if (!steps.empty() && runner.runningCount() < options.jobs)
      startStep(takeFirst(steps));
    // A question waits for the output before it, so that no key can answer it unseen.
    else if (prompter && prompter->hasNext(runner.runningCount() == 0) &&
             screen.outbox.backlog() == 0)
      prompter->showNext();
    else
      break;
  }
  commit(false);
}

void Interpreter::keepUp() {
  commit(false);
  loop.poll();
  finishEndedSteps();
  while (!stopping && screen.outbox.backlog() > mostBacklog)
    sleep();
}

void Interpreter::enqueue(NodeId node) {
  Tag kind = graph[node].kind;
  (kind == Tag::Declare ? declares : (kind == Tag::Step ? steps : acts)).push_back(node);
}

void Interpreter::startAct(NodeId act) {
  const Node &node = graph[act];
  if (node.steps)
    return requestBlock(act);
  start(act);
  if (!hasOneOutcome(node))
    return startQuestion(act);
  narrator.showAct(act);
  resolve(act, {outcomeOn(graph, act, Side::Positive),
                node.kind == Tag::Declare ? declaredValue(*node.item) : ""});
}

void Interpreter::startQuestion(NodeId act) {
  bool isSuggestion = graph[act].kind == Tag::Suggest;
  auto then = [this, act, isSuggestion](std::optional<Resolution> answer) {
    if (answer)
      resolve(act, std::move(*answer));
    else if (!isSuggestion)
      record.waiting[act] =
          "it needs --answer " + shellQuote(graph.fullId(act)) + "=" + possibleAnswers(graph, act);
  };
  std::optional<Resolution> scripted = script.take(act);
  // Nothing comes of answering a suggestion that nothing observes.
  bool matters = !isSuggestion || llvm::any_of(graph.yieldsOf(act), [&](const Yield &yield) {
    return !graph[yield.event].observers.empty();
  });
  if (!scripted && prompter && matters)
    return prompter->ask(questionFor(graph, act, context, then));
  narrator.showAct(act);
  if (scripted)
    narrator.showScripted(*scripted);
  then(std::move(scripted));
}

void Interpreter::requestBlock(NodeId block) {
  if (options.dryRun || consented.contains(block))
    return startBlock(block);
  std::vector<NodeId> toRun;
  std::set<StringRef> lacking;
  for (NodeId step : graph[graph[block].steps].nodes) {
    if (scheduler.stateOf(block) == State::Running && scheduler.stateOf(step) == State::Resolved)
      continue;
    toRun.push_back(step);
    if (StringRef env = valueOrDefault(*graph[step].item, "env");
        !options.allowed.contains(std::string_view(env)))
      lacking.insert(env);
  }
  auto then = [this, block, envs = llvm::join(lacking, ",")](bool agreed) {
    if (agreed)
      startBlock(block);
    else
      record.waiting[block] =
          prompter ? "consent was not given"
                   : "it needs consent, at a terminal or by --allow " + shellQuote(envs);
  };
  if (!lacking.empty() && prompter)
    prompter->ask(consentFor(graph, block, toRun, options.executors, then));
  else
    then(lacking.empty());
}

void Interpreter::startBlock(NodeId block) {
  consented.insert(block);
  bool resumes = scheduler.stateOf(block) == State::Running;
  start(block);
  for (NodeId step : resumes ? graph[graph[block].steps].nodes : IdRange<Node>()) {
    State state = scheduler.stateOf(step);
    int group = state == State::Running ? journal->groups[step] : 0;
    if (state == State::Running && !options.retry)
      record.waiting[step] = "it started earlier and never finished; --retry runs it again";
    else if (groupLives(group))
      record.waiting[step] =
          "its earlier run is still going, as process group " + std::to_string(group);
    else if (state == State::Ready || state == State::Running)
      steps.push_back(step);
  }
  finishIfDone(block);
}

void Interpreter::startStep(NodeId step) {
  start(step);
  // The journal must know of a step before the step can have any effect.
  commit(true);
  if (stopping)
    return;
  if (prompter)
    prompter->noteStep();
  narrator.stepStarted(step);
  if (options.dryRun) {
    resolve(step, script.take(step).value_or(Resolution{outcomeOn(graph, step, Side::Positive)}));
    return finishIfDone(graph[graph[step].scope].block);
  }

  trace.flush();
  Expected<std::string> directory = directoryFor(step);
  if (!directory)
    return finishStep(step, {.problem = llvm::toString(directory.takeError())});
  Expected<int> group = runner.start(step, *directory, [this, step](bool isError, StringRef bytes) {
    narrator.stepOutput(step, isError, bytes);
  });
  if (!group)
    return finishStep(step,
                      {.problem = llvm::toString(group.takeError()), .directory = *directory});
  if (journal)
    journal->recordProcess(step, *group);
  commit(false);
}

/// The directory that a `cd` has set, of those steps whose events started this one.
Expected<std::string> Interpreter::directoryFor(NodeId step) const {
  std::string directory;
  for (const Observe &observe : graph.observesOf(step)) {
    auto earlier = record.resolutions.find(scheduler.firedBy(observe.event));
    if (earlier == record.resolutions.end() || !earlier->second.step ||
        earlier->second.step->directory.empty())
      continue;
    const std::string &inherited = earlier->second.step->directory;
    if (!directory.empty() && directory != inherited)
      return failure("it would inherit two different directories, '" + directory + "' and '" +
                     inherited + "'");
    directory = inherited;
  }
  return directory;
}

void Interpreter::finishStep(NodeId step, StepResult result) {
  narrator.stepEnded(step);
  // A step that was cut short has not failed: what it did is unknown, as after a crash.
  if (stopping && !result.problem.empty()) {
    record.waiting[step] = result.problem;
    return;
  }
  Outcome outcome = outcomeOn(graph, step, result.succeeded() ? Side::Positive : Side::Negative);
  resolve(step, {outcome, "", std::move(result)});
  finishIfDone(graph[graph[step].scope].block);
}

void Interpreter::finishIfDone(NodeId block) {
  std::optional<Outcome> outcome = scheduler.outcomeOfBlock(block);
  if (!outcome)
    return;
  std::optional<Resolution> scripted = script.take(block);
  resolve(block,
          scripted && outcome->condition.side == Side::Positive ? *scripted : Resolution{*outcome});
}

void Interpreter::start(NodeId node) {
  applyStart(node);
  trace.started(node);
  if (journal)
    journal->recordStart(node);
}

void Interpreter::resolve(NodeId node, Resolution resolution) {
  trace.resolved(node, resolution);
  if (journal)
    journal->recordResolution(node, resolution, keyOf(node));
  applyResolution(node, std::move(resolution));
}

void Interpreter::applyStart(NodeId node) {
  if (scheduler.stateOf(node) == State::Running)
    return;
  scheduler.start(node);
  // Only the last run of a block counts.
  if (ScopeId scope = graph[node].steps) {
    record.resolutions.erase(node);
    for (NodeId step : graph[scope].nodes)
      record.resolutions.erase(step);
  }
}

void Interpreter::applyResolution(NodeId node, Resolution resolution) {
  scheduler.resolve(node, resolution.outcome);
  if (StringRef key = keyOf(node); !key.empty())
    context.set(key, resolution.value);
  if (!hasOneOutcome(graph[node]))
    record.resolutions[node] = std::move(resolution);
}

void endBySignal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

} // namespace dialc
