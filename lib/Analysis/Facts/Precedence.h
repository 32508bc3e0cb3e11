// What has surely happened by the time a node starts.
#pragma once

#include "IR/Graph.h"

#include "llvm/ADT/BitVector.h"

#include <map>
#include <optional>

namespace dialc {

/// Each question takes a pass over the graph unless its answer is next door or remembered, so the
/// passes have a budget. Past it, the answer is yes, and nothing is reported on a guess.
class Precedence {
public:
  explicit Precedence(const Graph &graph);

  /// Whether `earlier` has always resolved when `later` starts. Across blocks, each step stands for
  /// its block.
  bool precedes(NodeId earlier, NodeId later);

  /// Whether one of the nodes has always fired a name that `counts` when `later` starts. They are
  /// in rising order and in the scope of `later`; `counts` must be the same whenever the nodes are.
  bool precedes(ArrayRef<NodeId> earlier, function_ref<bool(const Yield &)> counts, NodeId later);

  /// Whether the event has always fired when `later`, of the same scope, starts.
  bool precedes(EventId earlier, NodeId later);

  /// Whether an event's name stands in an unknown attribute, which was perhaps meant to order
  /// nodes.
  bool mayLackEdges();

private:
  /// Whether `node` cannot start without the yields that are `needed`.
  bool needs(NodeId node, function_ref<bool(const Yield &)> needed, llvm::BitVector &startable);

  const Graph &graph;
  uint64_t budget;
  std::optional<bool> hasStrayNames;
  /// For each question that was asked, the nodes that can start all the same.
  std::map<NodeId, llvm::BitVector> withoutNode;
  std::map<EventId, llvm::BitVector> withoutEvent;
  std::map<std::pair<NodeId, size_t>, llvm::BitVector> withoutNodes;
};

} // namespace dialc
