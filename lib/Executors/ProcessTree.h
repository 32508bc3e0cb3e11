// All the processes that a step has started, whichever group or session they have moved to.
#pragma once

#include <set>
#include <sys/types.h>
#include <vector>

namespace dialc {

/// The root leads a session and adopts orphans, so while it lives each of the step's processes is
/// its descendant. The tree remembers their sessions, to find them after the root has gone.
class ProcessTree {
public:
  explicit ProcessTree(pid_t root) : root(root), sessions{root} {}

  /// Less the zombies, which in a container nothing may ever reap.
  std::vector<pid_t> members();
  /// Stops all members first, so that none can start another that the signal would miss.
  void signal(int number);

private:
  pid_t root;
  std::set<pid_t> sessions;
};

/// Whether any process of the step that had this process group still runs.
inline bool groupLives(int group) { return group > 1 && !ProcessTree(group).members().empty(); }

} // namespace dialc
