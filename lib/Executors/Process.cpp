#include "Executors/Process.h"

#include "Basic/Text.h"

#include "llvm/Support/Format.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dialc {
namespace {

/// A filter ends soon after its input does, unless a background child holds that open.
constexpr double filterSeconds = 2;

constexpr double pollSeconds = 0.02;
constexpr int pollsBeforeKill = 50;

/// Gives the pipe a reader that outlives dialc. With none, the next write would kill the writer.
void discardOutput(int pipe) {
  fcntl(pipe, F_SETFL, 0);
  Expected<pid_t> shell = spawn({.arguments = {"/bin/sh", "-c", "exec 3<&0; command -p cat <&3 &"},
                                 .directory = "/",
                                 .streams = {pipe, -1, -1}});
  if (shell)
    waitFor(*shell);
  else
    llvm::consumeError(shell.takeError());
}

} // namespace

void Process::Stream::onRead(StringRef bytes) {
  if (bytes.empty()) {
    pipe.reset();
    if (owner->status && owner->awaitsFilters && !owner->stopping && !owner->hasOpenStream())
      owner->finish();
    return;
  }
  kept.append(bytes);
  owner->onOutput(this != owner->streams.data(), bytes);
}

/// Takes what is in the pipe now, and does not wait for a child that may hold it open.
void Process::Stream::close() {
  int descriptor = -1;
  if (!pipe || uv_fileno(reinterpret_cast<uv_handle_t *>(pipe.get()), &descriptor) != 0)
    return;
  pollfd state{descriptor, 0, 0};
  bool hasWriter = ::poll(&state, 1, 0) <= 0;
  if (int available = 0; ioctl(descriptor, FIONREAD, &available) == 0 && available > 0) {
    std::string bytes(available, '\0');
    bytes.resize(std::max<ssize_t>(::read(descriptor, bytes.data(), bytes.size()), 0));
    onRead(bytes);
  }
  if (hasWriter)
    discardOutput(descriptor);
  pipe.reset();
}

Error Process::start(Spawn request, bool hasFilters) {
  assert(request.environment && "a step has an environment of its own");
  awaitsFilters = hasFilters;
  std::array<Pipe, 2> pipes;
  for (Pipe &pipe : pipes)
    if (Error error = makePipe().moveInto(pipe))
      return error;
  request.streams = {request.streams[0], pipes[0].writer.get(), pipes[1].writer.get()};
  request.adoptsOrphans = true;
  marker = "DIALC_STEP_" + std::to_string(getpid()) + "_" + std::to_string(uv_hrtime()) + "=1";
  std::vector<char *> environment = {marker.data()};
  for (char **entry = request.environment; *entry; ++entry)
    environment.push_back(*entry);
  environment.push_back(nullptr);
  request.environment = environment.data();
  childSignal = watchSignal(loop, SIGCHLD, this, [](uv_signal_t *signal, int) {
    static_cast<Process *>(signal->data)->checkForExit();
  });
  if (Error error = spawn(request).moveInto(pid))
    return error;
  for (auto [stream, pipe] : llvm::zip(streams, pipes)) {
    stream.pipe = makeHandle<uv_pipe_t>(&stream);
    uv_pipe_init(loop.get(), stream.pipe.get(), 0);
    uv_pipe_open(stream.pipe.get(), pipe.reader.release());
    startReading<Stream>(stream.pipe.get());
  }
  timer.start(timeout, [this] {
    checkForExit();
    if (status)
      return;
    timedOut = true;
    stop(printed([&](raw_ostream &out) {
      out << "timed out after " << llvm::format("%g", timeout) << " s";
    }));
  });
  return Error::success();
}

void Process::pauseOutput(bool pause) {
  if (std::exchange(isHeld, pause) == pause)
    return;
  for (Stream &stream : streams) {
    if (stream.pipe && isHeld)
      uv_read_stop(reinterpret_cast<uv_stream_t *>(stream.pipe.get()));
    else if (stream.pipe)
      startReading<Stream>(stream.pipe.get());
  }
}

void Process::stop(StringRef reason) {
  checkForExit();
  if (result || stopping)
    return;
  stopReason = reason;
  stopping.emplace(pid, marker).signal(SIGTERM);
  watchStopping(0);
}

void Process::watchStopping(int polls) {
  // What SIGKILL has not ended within another second is beyond dialc's reach.
  if (status && (polls >= 2 * pollsBeforeKill || stopping->members().empty()))
    return finish();
  if (polls >= pollsBeforeKill)
    stopping->signal(SIGKILL);
  timer.start(pollSeconds, [this, polls] { watchStopping(polls + 1); });
}

void Process::checkForExit() {
  int code = 0;
  if (status || waitpid(pid, &code, WNOHANG) != pid)
    return;
  status = code;
  childSignal.reset();
  if (stopping)
    return;
  if (awaitsFilters && hasOpenStream())
    timer.start(filterSeconds, [this] { finish(); });
  else
    finish();
}

void Process::finish() {
  awaitsFilters = false;
  timer.stop();
  for (Stream &stream : streams)
    stream.close();
  int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : 0;
  result = {.exit = signal != 0 ? 128 + signal : WEXITSTATUS(*status),
            .out = std::move(streams[0].kept),
            .err = std::move(streams[1].kept),
            .problem = stopReason,
            .timedOut = timedOut};
  if (signal != 0 && !stopping)
    result->problem = "ended by signal " + std::to_string(signal);
}

} // namespace dialc
