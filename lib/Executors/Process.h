// A running step: its processes, its output and its time limit.
#pragma once

#include "Executors/EventLoop.h"
#include "Executors/ProcessTree.h"
#include "Executors/Spawn.h"
#include "Session/StepResult.h"

namespace dialc {

class Process {
public:
  using OnOutput = std::function<void(bool isError, StringRef bytes)>;

  Process(EventLoop &loop, OnOutput onOutput, double timeout)
      : loop(loop), onOutput(std::move(onOutput)), timer(loop), timeout(timeout) {}

  /// The request's standard output and error are set here. With `hasFilters`, some of its output
  /// may still be on its way when its command ends, as after `exec > >(tee log)`.
  Error start(Spawn request, bool hasFilters);
  /// Asks all of its processes to end, and a second later makes them.
  void stop(StringRef reason);
  /// While dialc's own reader is behind, the process is held up. Its clock goes on.
  void pauseOutput(bool pause);

  /// Set once its command has ended, even if a child of that lives on; after `stop`, once all have.
  std::optional<StepResult> result;

  struct Stream {
    Process *owner;
    Handle<uv_pipe_t> pipe;
    CappedText kept;

    void onRead(StringRef bytes);
    void close();
  };

private:
  void checkForExit();
  void watchStopping(int polls);
  void finish();
  bool hasOpenStream() const { return streams[0].pipe || streams[1].pipe; }

  EventLoop &loop;
  OnOutput onOutput;
  Timer timer;
  /// In seconds.
  double timeout;
  Handle<uv_signal_t> childSignal;
  pid_t pid = 0;
  /// An entry of the environment that only this step's processes have.
  std::string marker;
  bool awaitsFilters = false;
  /// As waitpid gives it.
  std::optional<int> status;
  std::array<Stream, 2> streams{{{this}, {this}}};
  /// Set by `stop`.
  std::optional<ProcessTree> stopping;
  std::string stopReason;
  bool timedOut = false;
  bool isHeld = false;
};

} // namespace dialc
