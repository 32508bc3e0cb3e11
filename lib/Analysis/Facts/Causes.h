// Why dead nodes are dead. Each is listed under exactly one cause, its own or else the nearest.
#pragma once

#include "Analysis/Facts/Liveness.h"
#include "Analysis/Facts/Loops.h"
#include "Basic/Diagnostic.h"

namespace dialc {

struct Cause {
  enum class Kind : uint8_t {
    Leak,    ///< It observes a name that only another scope yields.
    Unfired, ///< It observes a name that nothing can fire.
    Clash,   ///< Its names never all fire in one run.
    Cycle,
  };

  Kind kind;
  /// For a cycle, its first member.
  NodeId node;
  /// For a leak or an unfired name, the name.
  const Observe *observe = nullptr;
  /// For a leak, the yield in the other scope.
  const Yield *elsewhere = nullptr;
  /// For a leak or an unfired name, the node's other names that nothing fires.
  std::vector<const Observe *> alsoUnfired;
  Loop loop;
  /// The nodes that are dead because of this; none if only one name of an `a|b` cannot fire.
  SmallVector<NodeId, 2> dead;
};

std::vector<Cause> findCauses(const Graph &graph, const Liveness &liveness);

/// Whether no outcome of any node, live or dead, fires the event, and nor does the host.
bool nothingFires(const Graph &graph, EventId event);

/// How a message about the cause begins: "block 'op' never starts: ".
std::string describeLoss(const Graph &graph, const Cause &cause);

/// Lists the cause's dead nodes in its diagnostic, with notes on what else it comes to.
void addDeadNodes(Diagnostic &diagnostic, const Graph &graph, const Cause &cause);

} // namespace dialc
