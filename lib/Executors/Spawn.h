// Starts a child in a session of its own.
#pragma once

#include "Basic/Failure.h"

#include <array>
#include <string>
#include <sys/types.h>
#include <vector>

namespace dialc {

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int number = -1) : number(number) {}
  Descriptor(Descriptor &&other) noexcept : number(other.release()) {}
  Descriptor &operator=(Descriptor &&other) noexcept {
    std::swap(number, other.number);
    return *this;
  }
  ~Descriptor();

  int get() const { return number; }
  int release() { return std::exchange(number, -1); }

private:
  int number;
};

struct Pipe {
  Descriptor reader, writer;
};

Expected<Pipe> makePipe();

/// Whether this many more descriptors could be opened now.
bool hasFreeDescriptors(size_t count);

/// A gate gets the child's id before the child runs its program. If the gate returns false, or
/// dialc dies first, the program never runs.
using Gate = function_ref<bool(pid_t)>;

struct Spawn {
  std::vector<std::string> arguments;
  /// A null-terminated array; or null for dialc's own environment.
  char **environment = nullptr;
  /// Empty for dialc's own.
  std::string directory;
  /// The child's standard input, output and error. For -1 it has /dev/null.
  std::array<int, 3> streams = {-1, -1, -1};
  /// The child becomes the parent of its orphaned descendants, so that they can all be found.
  bool adoptsOrphans = false;
  Gate gate;
};

Expected<pid_t> spawn(const Spawn &request);

/// Waits for the child, and gives its status as waitpid does.
int waitFor(pid_t child);

} // namespace dialc
