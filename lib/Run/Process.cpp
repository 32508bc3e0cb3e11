#include "Run/Process.h"

#include "Basic/Text.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace dialc {

void CappedText::append(StringRef bytes) {
  StringRef first = bytes.take_front(half - head.size());
  head += first;
  tail += bytes.drop_front(first.size());
  if (tail.size() > 2 * half) {
    dropped += tail.size() - half;
    tail.erase(0, tail.size() - half);
  }
}

std::string CappedText::text() const {
  StringRef end = StringRef(tail).take_back(half);
  size_t cut = dropped + tail.size() - end.size();
  return head +
         (cut == 0 ? "" : "\n[dialc: output truncated, " + std::to_string(cut) + " bytes cut]\n") +
         end.str();
}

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

Error Process::start(const Launch &launch, char **environment, const std::string &directory,
                     double timeout) {
  auto cannotStart = [&](const Twine &reason) {
    return failure("cannot start " + launch.arguments.front() + ": " + reason);
  };
  std::array<uv_stdio_container_t, 3> stdio{};
  auto closer = llvm::make_scope_exit([&] {
    for (const uv_stdio_container_t &each : stdio)
      if (each.flags == UV_INHERIT_FD)
        ::close(each.data.fd);
  });
  if (!launch.input.empty()) {
    if (std::error_code error = llvm::sys::fs::openFileForRead(launch.input, stdio[0].data.fd))
      return cannotStart(error.message());
    stdio[0].flags = UV_INHERIT_FD;
  }
  for (size_t index = 0; index < streams.size(); ++index) {
    // A real pipe: on libuv's own, which is a socket, `> /dev/stdout` fails.
    std::array<uv_file, 2> ends{};
    if (int error = uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0))
      return cannotStart(uv_strerror(error));
    stdio[index + 1].flags = UV_INHERIT_FD;
    stdio[index + 1].data.fd = ends[1];
    Stream &stream = streams[index];
    stream.pipe = makeHandle<uv_pipe_t>(&stream);
    uv_pipe_init(loop.get(), stream.pipe.get(), 0);
    uv_pipe_open(stream.pipe.get(), ends[0]);
    startReading<Stream>(stream.pipe.get());
  }

  std::vector<char *> arguments;
  for (const std::string &argument : launch.arguments)
    arguments.push_back(const_cast<char *>(argument.c_str()));
  arguments.push_back(nullptr);
  uv_process_options_t options{
      .exit_cb = [](uv_process_t *ended, int64_t status,
                    int signal) { static_cast<Process *>(ended->data)->onExit(status, signal); },
      .file = arguments.front(),
      .args = arguments.data(),
      .env = environment,
      .cwd = directory.empty() ? nullptr : directory.c_str(),
      .flags = UV_PROCESS_DETACHED,
      .stdio_count = stdio.size(),
      .stdio = stdio.data()};
  process = makeHandle<uv_process_t>(this);
  if (int error = uv_spawn(loop.get(), process.get(), &options))
    return cannotStart(uv_strerror(error) + (directory.empty() ? "" : " (in '" + directory + "')"));
  timer.start(timeout, [this, timeout] {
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
  if (result || !stopReason.empty())
    return;
  stopReason = reason;
  uv_kill(-group(), SIGTERM);
  timer.start(1, [this] { uv_kill(-group(), SIGKILL); });
}

void Process::onExit(int64_t status, int signal) {
  timer.stop();
  pauseOutput(false);
  if (!stopReason.empty())
    uv_kill(-group(), SIGKILL);
  for (Stream &stream : streams)
    stream.drain();
  // libuv gives a child that a signal ended the status 0.
  result = {signal != 0 ? 128 + signal : static_cast<int>(status), streams[0].kept.text(),
            streams[1].kept.text(), stopReason};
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
