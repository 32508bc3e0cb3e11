#include "Session/Reachability.h"

namespace dialc {

bool Reachability::reaches(NodeId start, function_ref<bool(const Yield &)> follows,
                           function_ref<bool(NodeId)> isGoal) {
  std::vector<NodeId> queue = {start};
  for (size_t next = 0; next < queue.size(); ++next)
    for (const Yield &yield : graph.yieldsOf(queue[next])) {
      if (!follows(yield) || !followed.insert(yield.event).second)
        continue;
      if (llvm::any_of(graph.observersOf(yield.event), isGoal))
        return true;
      llvm::append_range(queue, graph.observersOf(yield.event));
    }
  return false;
}

} // namespace dialc
