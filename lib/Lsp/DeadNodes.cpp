#include "Lsp/DeadNodes.h"

namespace dialc::lsp {
namespace {

bool reportsDeadNodes(ArrayRef<Diagnostic> diagnostics, Range range) {
  auto from = [&](uint32_t offset) {
    return llvm::partition_point(diagnostics,
                                 [&](const Diagnostic &each) { return each.range.begin < offset; });
  };
  return std::any_of(from(range.begin), from(range.end), [](const Diagnostic &diagnostic) {
    Code code = diagnostic.code;
    return code == Code::ScopeLeak || code == Code::Unreachable || code == Code::Cycle;
  });
}

} // namespace

std::vector<DeadNode> findDeadNodes(const Snapshot &snapshot, size_t limit) {
  std::vector<DeadNode> dead;
  for (const CheckedGraph &checked : snapshot.compilation.graphs) {
    const Graph &graph = checked.graph;
    if (checked.causes.empty() ||
        !reportsDeadNodes(snapshot.compilation.diagnostics, graph.envelope->range))
      continue;
    for (NodeId node : graph.allNodes())
      if (NodeId block = graph.blockOf(node);
          !checked.live[node] && (!block || checked.live[block]) && dead.size() < limit)
        dead.push_back({graph[node].item->range, graph.describe(node) + " never starts"});
  }
  return dead;
}

} // namespace dialc::lsp
