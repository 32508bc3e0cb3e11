// A step's child process, in a session and a process group of its own.
#pragma once

#include "Basic/Failure.h"
#include "Executors/EventLoop.h"
#include "Session/StepResult.h"

#include <vector>

namespace dialc {

struct Launch {
  std::vector<std::string> arguments;
  /// The file for its standard input; with none, it reads nothing.
  std::string input;
};

class Process {
public:
  using OnOutput = std::function<void(bool isError, StringRef bytes)>;

  Process(EventLoop &loop, OnOutput onOutput)
      : loop(loop), onOutput(std::move(onOutput)), timer(loop) {}

  /// `environment` ends in null. An empty `directory` is dialc's own.
  Error start(const Launch &launch, char **environment, const std::string &directory,
              double timeout);
  /// Asks the whole group to end, and a second later makes it.
  void stop(StringRef reason);

  /// While it is paused its output is not read, so it blocks once its pipes are full.
  void pauseOutput(bool pause);
  /// Whether a child that it left behind may still write.
  bool hasOpenPipe() const { return streams[0].pipe || streams[1].pipe; }

  int group() const { return pid; }
  /// Set once its command has ended, even if a child of that lives on.
  std::optional<StepResult> result;

  struct Stream {
    Process *owner;
    Handle<uv_pipe_t> pipe;
    CappedText kept;

    void onRead(StringRef bytes);
    void drain();
  };

private:
  /// Returns an errno value, or 0.
  int spawn(const Launch &launch, char **environment, const std::string &directory,
            std::array<int, 2> outputs);
  void checkForExit();

  EventLoop &loop;
  OnOutput onOutput;
  Timer timer;
  Handle<uv_signal_t> childSignal;
  pid_t pid = 0;
  std::array<Stream, 2> streams{{{this}, {this}}};
  std::string stopReason;
  bool timedOut = false;
  bool paused = false;
};

/// Whether the process group has a member that is not a zombie.
bool groupLives(int group);

} // namespace dialc
