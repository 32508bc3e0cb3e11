#include "Analysis/Facts/Loops.h"

#include "Basic/Text.h"
#include "IR/Outcomes.h"

#include "llvm/ADT/SCCIterator.h"

namespace dialc {
namespace {

/// A node points to the events that it observes, and an event to the nodes that fire it.
struct Vertex {
  ArrayRef<Vertex *> edges;
  uint32_t component = 0;
  /// Where the search for the shortest loop came from.
  const Vertex *previous = nullptr;
};

} // namespace
} // namespace dialc

// NOLINTBEGIN(readability-identifier-naming): LLVM names these members.
template <> struct llvm::GraphTraits<dialc::Vertex *> {
  using NodeRef = dialc::Vertex *;
  using ChildIteratorType = const NodeRef *;
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef vertex) { return vertex->edges.begin(); }
  static ChildIteratorType child_end(NodeRef vertex) { return vertex->edges.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace dialc {
namespace {

class LoopFinder {
public:
  explicit LoopFinder(const Graph &graph)
      : graph(graph), vertices(graph.nodes.size() + graph.events.size()) {
    edges.reserve(graph.observes.size() + graph.yields.size() + graph.nodes.size());
  }

  std::vector<Loop> find(function_ref<bool(NodeId)> hasNode, function_ref<bool(EventId)> hasEvent,
                         ArrayRef<NodeId> starts) {
    for (NodeId node : graph.allNodes()) {
      for (const Observe &observe : graph.observesOf(node))
        if (hasEvent(observe.event))
          edges.push_back(vertexOf(observe.event));
      takeEdges(*vertexOf(node));
    }
    for (EventId event : graph.allEvents()) {
      for (const Yield *yield : graph.producersOf(event))
        if (canFire(*yield) && hasNode(yield->node))
          edges.push_back(vertexOf(yield->node));
      takeEdges(*vertexOf(event));
    }
    // scc_iterator sees only what one root reaches.
    Vertex root;
    for (NodeId node : starts)
      edges.push_back(vertexOf(node));
    takeEdges(root);

    std::vector<Loop> loops;
    for (auto component = llvm::scc_begin(&root); !component.isAtEnd(); ++component)
      if (component->size() > 1)
        loops.push_back(loopOf(*component, loops.size() + 1));
    return loops;
  }

private:
  Vertex *vertexOf(NodeId node) { return &vertices[node.index]; }
  Vertex *vertexOf(EventId event) { return &vertices[graph.nodes.size() + event.index]; }
  size_t indexOf(const Vertex *vertex) const { return vertex - vertices.data(); }

  void takeEdges(Vertex &vertex) {
    vertex.edges = ArrayRef<Vertex *>(edges).drop_front(std::exchange(edgesTaken, edges.size()));
  }

  Loop loopOf(ArrayRef<Vertex *> component, uint32_t number) {
    Loop loop;
    for (Vertex *vertex : component) {
      vertex->component = number;
      if (indexOf(vertex) < graph.nodes.size())
        loop.members.emplace_back(indexOf(vertex));
    }
    llvm::sort(loop.members);

    Vertex *start = vertexOf(loop.members.front());
    std::vector<const Vertex *> queue = {start};
    for (size_t next = 0; !start->previous; ++next)
      for (Vertex *to : queue[next]->edges)
        if (to->component == number && !to->previous) {
          to->previous = queue[next];
          queue.push_back(to);
        }
    const Vertex *producer = start;
    do {
      loop.shortest.push_back(waitOn(producer));
      producer = producer->previous->previous;
    } while (producer != start);
    std::reverse(loop.shortest.begin(), loop.shortest.end());
    return loop;
  }

  Wait waitOn(const Vertex *producer) const {
    EventId event(indexOf(producer->previous) - graph.nodes.size());
    NodeId node(indexOf(producer->previous->previous));
    auto isEvent = [&](const auto &mention) { return mention.event == event; };
    return {node, llvm::find_if(graph.observesOf(node), isEvent),
            llvm::find_if(graph.yieldsOf(NodeId(indexOf(producer))), isEvent)};
  }

  const Graph &graph;
  std::vector<Vertex> vertices;
  std::vector<Vertex *> edges;
  size_t edgesTaken = 0;
};

} // namespace

std::vector<Loop> findLoops(const Graph &graph, function_ref<bool(NodeId)> hasNode,
                            function_ref<bool(EventId)> hasEvent) {
  // Every loop has a node that waits for itself or a later one, and most graphs have none.
  std::vector<NodeId> starts;
  for (NodeId node : graph.allNodes()) {
    auto looksAhead = [&](const Observe &observe) {
      ArrayRef<const Yield *> producers = graph.producersOf(observe.event);
      return !producers.empty() && producers.back()->node >= node;
    };
    if (llvm::any_of(graph.observesOf(node), looksAhead) && hasNode(node))
      starts.push_back(node);
  }
  return starts.empty() ? std::vector<Loop>() : LoopFinder(graph).find(hasNode, hasEvent, starts);
}

std::string describe(const Graph &graph, const Wait &wait) {
  return graph.describe(wait.node) + " waits for " + quote(graph[wait.observe->event].name) +
         ", which " +
         (wait.producer->node == wait.node ? "it yields itself"
                                           : graph.describe(wait.producer->node) + " yields");
}

} // namespace dialc
