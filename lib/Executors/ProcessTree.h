// All the processes that a step has started, whichever group or session they have moved to.
#pragma once

#include <set>
#include <string>
#include <sys/types.h>
#include <vector>

namespace dialc {

/// The root leads a session and adopts orphans, so while it lives each of the step's processes is
/// its descendant. The tree remembers their sessions, to find them after the root has gone. A
/// process that is started and orphaned between two looks is known by `marker` in its environment.
class ProcessTree {
public:
  explicit ProcessTree(pid_t root, std::string marker = {})
      : root(root), marker(std::move(marker)), sessions{root} {}

  /// Less the zombies, which in a container nothing may ever reap.
  std::vector<pid_t> members();
  /// Stops all members first, so that none can start another that the signal would miss.
  void signal(int number);

private:
  bool isMarked(pid_t process) const;

  pid_t root;
  std::string marker;
  std::set<pid_t> sessions;
  /// The processes of the first look, whose environments need no reading.
  std::set<pid_t> earlier;
};

/// Whether any process of the step that had this process group still runs.
inline bool isGroupAlive(int group) { return group > 1 && !ProcessTree(group).members().empty(); }

} // namespace dialc
