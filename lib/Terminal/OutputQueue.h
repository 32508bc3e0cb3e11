// Writes in order on another thread, so that a slow reader cannot hold up timeouts or Ctrl-C.
#pragma once

#include "Basic/LLVM.h"
#include "Executors/EventLoop.h"

#include <string>
#include <vector>

namespace dialc {

class OutputQueue {
public:
  explicit OutputQueue(EventLoop &loop) : loop(loop) {}

  void add(raw_ostream &stream, StringRef text);
  /// Starts writing, unless it is at it already. The loop wakes when that is done.
  void send();
  /// Returns when all is written.
  void drain();
  /// The bytes that are not yet written.
  size_t backlog() const { return backlogBytes; }

private:
  using Pieces = std::vector<std::pair<raw_ostream *, std::string>>;
  static void write(const Pieces &pieces);

  EventLoop &loop;
  uv_work_t request{};
  Pieces waiting;
  /// Belongs to the other thread until the loop hears that it is done.
  Pieces sending;
  size_t backlogBytes = 0;
};

} // namespace dialc
