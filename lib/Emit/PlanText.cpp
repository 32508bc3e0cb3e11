#include "Analysis/Facts/Gates.h"
#include "Basic/Text.h"
#include "Emit/Caption.h"
#include "Emit/Plan.h"
#include "IR/Activation.h"
#include "IR/Calls.h"
#include "IR/Naming.h"
#include "IR/Payload.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Prose is shortened, but all that decides what a node does is whole.
void writeNode(raw_ostream &out, const Graph &graph, NodeId node, unsigned indentation) {
  const Item &item = *graph[node].item;
  std::optional<Call> call = callOf(graph, node);
  std::string command = item.tag == Tag::Step && !call ? textValue(item) : "";
  std::string caption = captionOf(graph[node], 70);
  if (!command.empty() && item.value("label").empty())
    caption = !command.contains('\n') ? printableLine(std::exchange(command, "")) : "";
  out.indent(indentation) << printable(graph.localId(node)) << " ("
                          << printable(roleOf(graph[node])) << (caption.empty() ? ")" : "): ")
                          << caption << '\n';
  if (!command.empty())
    for (StringRef line : llvm::split(command, '\n'))
      out.indent(indentation + 2) << (line.empty() ? "|" : "| ") << printableLine(line) << '\n';
  if (call)
    out.indent(indentation + 2) << "calls " << printable(call->action)
                                << (call->holder ? " " + printable(argumentsOf(*call)) : "")
                                << '\n';
  for (const Item &child : item.children())
    if (child.tag == Tag::Payload && (call ? &child != call->holder : item.tag == Tag::Step))
      out.indent(indentation + 2) << "with " << printable(payloadAsJson(child)) << '\n';
}

void writeScope(raw_ostream &out, const Graph &graph, const Scope &scope,
                const Table<Node, uint32_t> &stages, unsigned indentation) {
  std::vector<NodeId> nodes;
  for (NodeId node : scope.nodes)
    nodes.push_back(node);
  llvm::stable_sort(nodes, [&](NodeId a, NodeId b) { return stages[a] < stages[b]; });

  std::map<NodeId, std::string> needs;
  if (!scope.block)
    needs = describeNeeds(graph);
  std::optional<uint32_t> stage;
  for (NodeId node : nodes) {
    if (std::exchange(stage, stages[node]) != stages[node])
      out.indent(indentation) << "stage " << *stage << '\n';
    writeNode(out, graph, node, indentation + 2);
    if (!graph[node].observes.empty()) {
      out.indent(indentation + 4) << "after";
      for (const Observe &observe : graph.observesOf(node))
        out << ' ' << printable(graph[observe.event].name);
      out << '\n';
    }
    if (auto own = needs.find(node); own != needs.end())
      out.indent(indentation + 4) << "needs " << printable(own->second) << '\n';
    if (graph[node].failsWithoutRows)
      out.indent(indentation + 4) << "fails if it finds no rows\n";
    for (const Outcome &outcome : outcomesOf(graph, node)) {
      bool any = false;
      forEachFired(graph, node, outcome, [&](const Yield &yield) {
        if (!std::exchange(any, true))
          out.indent(indentation + 4) << printable(nameOf(graph, outcome)) << " fires";
        out << ' ' << printable(graph[yield.event].name);
        if (yield.isGuess)
          out << " (a guess from " << describeGuess(yield) << ')';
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
