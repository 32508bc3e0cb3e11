// The loop of a run: signals, the clock, the log, and its end.
#include "Runner.h"

#include "Basic/Text.h"
#include "InputFlags.h"

#include <chrono>
#include <csignal>
#include <sys/stat.h>

namespace dialc {

Expected<Status> Runner::run() {
  if (Prompter::isPossible())
    prompter.emplace(loop, screen);
  watchSignals();
  for (advance(); isBusy(); advance())
    sleep();
  Error error = finish();
  Status status = error ? Status::Failed : session->record().status();
  finished = true;
  reporter->summarize(reasons, caughtSignal != 0 ? "interrupted" : nameOf(status));
  screen.refresh();
  // After a signal, a reader that has stopped reading must not keep dialc alive.
  if (caughtSignal != 0) {
    screen.outputQueue.send();
    exitTimer.start(1, [number = caughtSignal] { endBySignal(number); });
  }
  screen.outputQueue.drain();
  return error ? Expected<Status>(std::move(error)) : status;
}

Error Runner::finish() {
  deadlineTimer.stop();
  steps->removeScratch();
  const Record &record = session->record();
  if (journal)
    journal->end(record);
  commit(true);

  WaitReasons given = std::exchange(reasons, {});
  for (NodeId node : record.waiting())
    reasons[node] = stopReason.empty() ? "it was accepted, and needs an executor" : stopReason;
  for (auto &[node, reason] : reasons)
    if (given.contains(node))
      reason = given[node];
  trace.end(record, reasons);
  Error error = journalFailure.empty() ? Error::success() : failure(journalFailure);
  return llvm::joinErrors(llvm::joinErrors(std::move(error), trace.close()),
                          writeReply([&] { return replyTo(record, options.replyStyle); }));
}

bool Runner::isBusy() const {
  return runningCount() > 0 || (prompter && (prompter->isOpen() || prompter->hasNext(true)));
}

bool Runner::isOutputBehind() const {
  // A step that is held up can time out, so most steps should never be.
  constexpr size_t maxBacklog = 8 << 20;
  return screen.outputQueue.backlog() > maxBacklog;
}

void Runner::sleep() {
  trace.flush();
  screen.refresh();
  screen.outputQueue.send();
  steps->pauseOutput(isOutputBehind());
  if (std::optional<Time> deadline = session->nextDeadline(); deadline)
    deadlineTimer.start(static_cast<double>(std::max<Time>(*deadline - readClock(), 1)) / 1000,
                        [] {});
  loop.wait();
  finishEndedSteps();
}

void Runner::watchSignals() {
  // A dry run with no terminal never sleeps, and has no child to end.
  if (dryRun && !prompter)
    return;
  for (int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT}) {
    // nohup has asked for this one to be ignored.
    if (struct sigaction old{};
        number == SIGHUP && sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_IGN)
      continue;
    signals.push_back(watchSignal(loop, number, this, [](uv_signal_t *caught, int signal) {
      static_cast<Runner *>(caught->data)->onSignal(signal);
    }));
  }
}

void Runner::onSignal(int number) {
  if (number == SIGCONT) {
    if (prompter)
      prompter->reacquireTerminal();
    return;
  }
  if (finished)
    endBySignal(number);
  caughtSignal = number;
  stop("interrupted");
}

void Runner::stop(StringRef reason) {
  stopReason = reason;
  session->stop();
  if (prompter)
    prompter->abandon();
}

void Runner::drainLog() {
  for (LogEntry &entry : session->takeLog()) {
    trace.add(entry);
    if (journal && !dryRun && journalFailure.empty())
      journal->add(std::move(entry));
  }
}

void Runner::commit(bool durably) {
  drainLog();
  if (!journal || dryRun || !journalFailure.empty())
    return;
  if (Error error = journal->commit(durably)) {
    journalFailure = llvm::toString(std::move(error));
    stop("the state file cannot be written");
  }
}

/// Work starts one at a time, since each needs descriptors; and only once all else is done, so that
/// it sees every scripted answer.
std::optional<Task> Runner::nextTask() {
  now = readClock();
  std::optional<Task> task = session->next(now, 0);
  if (!task && runningCount() < options.jobs && steps->hasDescriptorsForStep())
    task = session->next(now, runningCount() + 1);
  drainLog();
  return task;
}

void Runner::advance() {
  // A loop of acts may have no end, and Ctrl-C is heard only in the event loop.
  constexpr size_t tasksBetweenPolls = 4096;
  for (size_t count = 1;; ++count) {
    if (count % tasksBetweenPolls == 0 || screen.outputQueue.backlog() > 2 * maxFilledBytes)
      pollAndFlush();
    std::optional<Task> task = nextTask();
    if (task)
      std::visit([this](const auto &each) { start(each); }, *task);
    // A question waits for the output before it, so that no key can answer it unseen.
    else if (prompter && prompter->hasNext(runningCount() == 0) &&
             screen.outputQueue.backlog() == 0)
      prompter->showNext();
    else
      break;
  }
}

void Runner::pollAndFlush() {
  loop.poll();
  finishEndedSteps();
  while (stopReason.empty() && isOutputBehind())
    sleep();
}

Time Runner::readClock() {
  auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(sinceEpoch).count();
}

Error saveReply(StringRef path, function_ref<std::string()> make) {
  if (path.empty())
    return Error::success();
  mode_t usual = umask(0077);
  Error error = save(path, make(), {});
  umask(usual);
  return error;
}

void endBySignal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
}

} // namespace dialc
