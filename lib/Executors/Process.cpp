#include "Executors/Process.h"

#include "Basic/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dialc {

void Process::Stream::onRead(StringRef bytes) {
  if (bytes.empty())
    return pipe.reset();
  // A child that outlives its step is still read, or its next write would kill it.
  if (owner->result)
    return;
  kept.append(bytes);
  owner->onOutput(this != owner->streams.data(), bytes);
}

/// Takes what is in the pipe now, and does not wait for a child that may hold it open.
void Process::Stream::drain() {
  int descriptor = -1;
  int available = 0;
  if (pipe && uv_fileno(reinterpret_cast<uv_handle_t *>(pipe.get()), &descriptor) == 0 &&
      ioctl(descriptor, FIONREAD, &available) == 0 && available > 0) {
    std::string bytes(available, '\0');
    bytes.resize(std::max<ssize_t>(::read(descriptor, bytes.data(), bytes.size()), 0));
    onRead(bytes);
  }
}

/// Not uv_spawn, whose fork costs a third of a short step's time.
int Process::spawn(const Launch &launch, char **environment, const std::string &directory,
                   std::array<int, 2> outputs) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                   launch.input.empty() ? "/dev/null" : launch.input.c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, outputs[0], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, outputs[1], STDERR_FILENO);
  if (!directory.empty())
    posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // dialc ignores these two, and a child would inherit that.
  sigset_t ignored;
  sigemptyset(&ignored);
  sigaddset(&ignored, SIGPIPE);
  sigaddset(&ignored, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &ignored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  std::vector<char *> arguments;
  for (const std::string &argument : launch.arguments)
    arguments.push_back(const_cast<char *>(argument.c_str()));
  arguments.push_back(nullptr);
  int error =
      posix_spawnp(&pid, arguments.front(), &actions, &attributes, arguments.data(), environment);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

Error Process::start(const Launch &launch, char **environment, const std::string &directory,
                     double timeout) {
  auto cannotStart = [&](int error) {
    return failure("cannot start " + launch.arguments.front() +
                   (directory.empty() ? "" : " in '" + directory + "'") + ": " +
                   std::generic_category().message(error));
  };
  std::array<int, 2> outputs = {-1, -1};
  auto closer = llvm::make_scope_exit([&] { llvm::for_each(outputs, ::close); });
  for (auto [stream, output] : llvm::zip(streams, outputs)) {
    std::array<uv_file, 2> ends{};
    if (int error = uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0))
      return cannotStart(-error);
    output = ends[1];
    stream.pipe = makeHandle<uv_pipe_t>(&stream);
    uv_pipe_init(loop.get(), stream.pipe.get(), 0);
    uv_pipe_open(stream.pipe.get(), ends[0]);
    startReading<Stream>(stream.pipe.get());
  }

  childSignal = watchSignal(loop, SIGCHLD, this, [](uv_signal_t *signal, int) {
    static_cast<Process *>(signal->data)->checkForExit();
  });
  if (int error = spawn(launch, environment, directory, outputs))
    return cannotStart(error);
  timer.start(timeout, [this, timeout] {
    checkForExit();
    timedOut = stopReason.empty();
    stop(printed([&](raw_ostream &out) {
      out << "timed out after " << llvm::format("%g", timeout) << " s";
    }));
  });
  return Error::success();
}

void Process::pauseOutput(bool pause) {
  if (std::exchange(paused, pause) == pause)
    return;
  for (Stream &stream : streams) {
    if (stream.pipe && pause)
      uv_read_stop(reinterpret_cast<uv_stream_t *>(stream.pipe.get()));
    else if (stream.pipe)
      startReading<Stream>(stream.pipe.get());
  }
}

void Process::stop(StringRef reason) {
  checkForExit();
  if (result || !stopReason.empty())
    return;
  stopReason = reason;
  uv_kill(-group(), SIGTERM);
  timer.start(1, [this] { uv_kill(-group(), SIGKILL); });
}

void Process::checkForExit() {
  int status = 0;
  if (result || waitpid(pid, &status, WNOHANG) != pid)
    return;
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  timer.stop();
  childSignal.reset();
  pauseOutput(false);
  if (!stopReason.empty())
    uv_kill(-group(), SIGKILL);
  for (Stream &stream : streams)
    stream.drain();
  result = {signal != 0 ? 128 + signal : WEXITSTATUS(status), std::move(streams[0].kept),
            std::move(streams[1].kept), stopReason};
  result->timedOut = timedOut;
  if (signal != 0 && stopReason.empty())
    result->problem = "ended by signal " + std::to_string(signal);
}

bool groupLives(int group) {
  if (group <= 1 || (uv_kill(-group, 0) == UV_ESRCH))
    return false;
  // A zombie still counts for kill, and in a container nothing may ever reap it.
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    auto status = llvm::MemoryBuffer::getFileAsStream(entry->path() + "/stat");
    SmallVector<StringRef> fields;
    if (status)
      (*status)->getBuffer().rsplit(") ").second.split(fields, ' ', 3);
    if (fields.size() > 2 && fields[0] != "Z" && fields[2] == std::to_string(group))
      return true;
  }
  return static_cast<bool>(error);
}

} // namespace dialc
