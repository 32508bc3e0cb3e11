#include "Basic/Text.h"
#include "Emit/Caption.h"
#include "Emit/Plan.h"
#include "IR/Activation.h"

namespace dialc {
namespace {

void writeScope(raw_ostream &out, const Graph &graph, const Scope &scope,
                const Table<Node, uint32_t> &stages, unsigned indentation) {
  std::vector<NodeId> nodes;
  for (NodeId node : scope.nodes)
    nodes.push_back(node);
  llvm::stable_sort(nodes, [&](NodeId a, NodeId b) { return stages[a] < stages[b]; });

  std::optional<uint32_t> stage;
  for (NodeId node : nodes) {
    if (std::exchange(stage, stages[node]) != stages[node])
      out.indent(indentation) << "stage " << *stage << '\n';
    std::string caption = captionOf(graph[node], 70);
    out.indent(indentation + 2) << printable(graph.localId(node)) << " ("
                                << printable(roleOf(graph[node])) << (caption.empty() ? ")" : "): ")
                                << caption << '\n';
    if (std::string call = callCaptionOf(graph, node, 70); !call.empty())
      out.indent(indentation + 4) << "calls " << call << '\n';
    if (!graph[node].observes.empty()) {
      out.indent(indentation + 4) << "after";
      for (const Observe &observe : graph.observesOf(node))
        out << ' ' << printable(graph[observe.event].name);
      out << '\n';
    }
    if (graph[node].failsWithoutRows)
      out.indent(indentation + 4) << "fails if it finds no rows\n";
    for (const Outcome &outcome : outcomesOf(graph, node)) {
      bool any = false;
      forEachFired(graph, node, outcome, [&](const Yield &yield) {
        if (!std::exchange(any, true))
          out.indent(indentation + 4) << printable(nameOf(graph, outcome)) << " fires";
        out << ' ' << printable(graph[yield.event].name);
      });
      out << (any ? "\n" : "");
    }
    if (graph[node].steps)
      writeScope(out, graph, graph[graph[node].steps], stages, indentation + 4);
  }
}

} // namespace

void writePlanText(raw_ostream &out, const ValidTurn &turn) {
  ArrayRef<CheckedGraph> graphs = turn.graphs();
  for (size_t index = 0; index < graphs.size(); ++index) {
    if (graphs.size() > 1)
      out << "envelope " << index + 1 << '\n';
    const Graph &graph = graphs[index].graph;
    writeScope(out, graph, graph.outer(), stagesOf(graph), graphs.size() > 1 ? 2 : 0);
  }
}

} // namespace dialc
