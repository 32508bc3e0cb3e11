#include "Executors/Spawn.h"

#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace dialc {
namespace {

/// Runs in the child, where only system calls are safe. Returns an errno value, if it returns.
int execInChild(const Spawn &request, char *const *arguments) {
  setsid();
  if (request.adoptsOrphans)
    prctl(PR_SET_CHILD_SUBREAPER, 1);
  // dialc ignores these two, and the program would inherit that.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) {
    int source = request.streams[stream];
    // With the stream closed, /dev/null takes its number.
    if (source < 0)
      close(stream);
    if ((source < 0 ? open("/dev/null", O_RDWR) : dup2(source, stream)) != stream)
      return errno;
  }
  if (request.directory.empty() || chdir(request.directory.c_str()) == 0)
    execvpe(arguments[0], arguments, request.environment ? request.environment : environ);
  return errno;
}

struct Started {
  pid_t child = -1;
  int error = 0;
};

/// posix_spawn cannot make a subreaper, and fork costs a third of a short step's time.
[[gnu::noinline]] Started spawnUngated(const Spawn &request, char *const *arguments) {
  volatile int error = 0;
  pid_t child = vfork(); // NOLINT(bugprone-unsafe-functions)
  if (child == 0) {
    error = execInChild(request, arguments);
    _exit(EXIT_FAILURE);
  }
  return {child, child < 0 ? errno : error};
}

Started spawnGated(const Spawn &request, char *const *arguments) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return {-1, errno};
  Descriptor parentEnd(ends[0]), childEnd(ends[1]);
  auto receive = [](int socket, int &word) {
    return TEMP_FAILURE_RETRY(recv(socket, &word, sizeof word, MSG_WAITALL)) == sizeof word;
  };
  int error = 0;
  pid_t child = fork();
  if (child < 0)
    return {child, errno};
  if (child == 0) {
    close(parentEnd.get());
    if (receive(childEnd.get(), error)) {
      error = execInChild(request, arguments);
      send(childEnd.get(), &error, sizeof error, MSG_NOSIGNAL);
    }
    _exit(EXIT_FAILURE);
  }
  childEnd = Descriptor();
  if (!request.gate(child))
    return {child, ECANCELED};
  send(parentEnd.get(), &error, sizeof error, MSG_NOSIGNAL);
  // The socket closes with nothing in it once the program has started.
  receive(parentEnd.get(), error);
  return {child, error};
}

} // namespace

Descriptor::~Descriptor() {
  if (number >= 0)
    close(number);
}

Expected<Pipe> makePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return failure("cannot make a pipe: " + std::generic_category().message(errno));
  return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

bool hasFreeDescriptors(size_t count) {
  SmallVector<Descriptor, 32> taken;
  while (taken.size() < count)
    if (taken.emplace_back(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)).get() < 0)
      return false;
  return true;
}

Expected<pid_t> spawn(const Spawn &request) {
  std::vector<char *> arguments;
  arguments.reserve(request.arguments.size() + 1);
  for (const std::string &argument : request.arguments)
    arguments.push_back(const_cast<char *>(argument.c_str()));
  arguments.push_back(nullptr);
  auto [child, error] = (request.gate ? spawnGated : spawnUngated)(request, arguments.data());
  if (error == 0)
    return child;
  if (child > 0)
    waitFor(child);
  return failure("cannot start " + request.arguments.front() +
                 (request.directory.empty() ? "" : " in '" + request.directory + "'") + ": " +
                 std::generic_category().message(error));
}

int waitFor(pid_t child) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status;
}

} // namespace dialc
