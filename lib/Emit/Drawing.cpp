#include "Emit/Drawing.h"

#include "Emit/Caption.h"
#include "IR/Activation.h"
#include "IR/Calls.h"

namespace dialc {
namespace {

constexpr size_t longestName = 40;
constexpr size_t longestCaption = 44;

std::string shown(StringRef name) { return printable(shorten(name, longestName)); }

class Drawer {
public:
  Drawer(Canvas &canvas, const CheckedGraph &checked, size_t firstId)
      : canvas(canvas), checked(checked), graph(checked.graph), firstId(firstId),
        stages(stagesOf(graph)), lastStep(graph.scopes.size()), firstStep(graph.scopes.size()) {}

  void run(ArrayRef<Diagnostic> diagnostics) {
    findFaults(diagnostics);
    for (NodeId act : graph.outer().nodes) {
      ScopeId steps = graph[act].steps;
      // Its proposal shows the arguments.
      if (declaresArguments(graph, act) && graph[act].observes.empty() &&
          graph[act].yields.empty() && !faults.contains(act))
        continue;
      if (!steps || graph[steps].nodes.empty()) {
        canvas.add(figureOf(act));
        continue;
      }
      Figure group = figureOf(act);
      canvas.beginGroup(group);
      for (NodeId step : graph[steps].nodes) {
        canvas.add(figureOf(step));
        if (!firstStep[steps] || stages[step] < stages[firstStep[steps]])
          firstStep[steps] = step;
        if (!lastStep[steps] || stages[step] >= stages[lastStep[steps]])
          lastStep[steps] = step;
      }
      canvas.endGroup(group);
    }
    for (EventId event : graph.allEvents())
      if (!graph[event].observers.empty())
        drawEvent(event);
  }

private:
  void findFaults(ArrayRef<Diagnostic> diagnostics) {
    for (const Diagnostic &diagnostic : diagnostics) {
      NodeId act = diagnostic.severity == Severity::Error ? nodeAt(graph.outer(), diagnostic.range)
                                                          : NodeId();
      NodeId step =
          act && graph[act].steps ? nodeAt(graph[graph[act].steps], diagnostic.range) : NodeId();
      if (act)
        faults.try_emplace(step ? step : act, diagnostic.code);
    }
    for (const Cause &cause : checked.causes) {
      for (NodeId member : cause.loop.members) {
        faults.try_emplace(member, Code::Cycle);
        cycles[member] = &cause;
      }
      if (cause.elsewhere)
        leaks[cause.observe->event] = cause.elsewhere;
    }
  }

  NodeId nodeAt(const Scope &scope, Range range) const {
    ArrayRef<Node> nodes = ArrayRef<Node>(graph.nodes).slice(scope.nodes.first, scope.nodes.size());
    const Node *node = llvm::partition_point(
        nodes, [&](const Node &n) { return n.item->range.end <= range.begin; });
    return node != nodes.end() && node->item->range.begin <= range.begin
               ? NodeId(node - graph.nodes.data())
               : NodeId();
  }

  bool isDead(NodeId node) const {
    NodeId block = graph.blockOf(node);
    return !checked.live.empty() && (!checked.live[node] || (block && !checked.live[block]));
  }

  Figure figureOf(NodeId id) const {
    const Node &node = graph[id];
    Figure figure{firstId + id.index, node.kind, isDead(id) ? Health::Dead : Health::Fine};
    figure.node = graph.fullId(id);
    std::string name = graph.localId(id);
    StringRef role = roleOf(node);
    figure.lines.push_back(shown(name));
    if (role != kindName(node.kind) || !node.item->value("id").empty())
      figure.lines[0].append(" (").append(shown(role)).push_back(')');
    if (std::string caption = captionOf(node, longestCaption); !caption.empty())
      figure.lines.push_back(std::move(caption));
    if (std::string call = callCaptionOf(graph, id, longestCaption); !call.empty())
      figure.lines.push_back(std::move(call));
    if (auto fault = faults.find(id); fault != faults.end()) {
      figure.health = Health::Faulty;
      figure.lines.push_back("error: " + infoOf(fault->second).name.str());
    } else if (figure.health == Health::Dead) {
      figure.lines.emplace_back("never starts");
    }
    return figure;
  }

  Endpoint endpoint(NodeId node, const Table<Scope, NodeId> &anchors) const {
    ScopeId steps = graph[node].steps;
    if (steps && anchors[steps])
      return {firstId + node.index, firstId + anchors[steps].index};
    return {firstId + node.index};
  }

  Stroke strokeOf(const Yield &yield, NodeId observer) const {
    auto cycle = cycles.find(yield.node);
    auto other = cycles.find(observer);
    if (!canFire(yield) ||
        (cycle != cycles.end() && other != cycles.end() && cycle->second == other->second))
      return Stroke::Faulty;
    if (isDead(yield.node))
      return Stroke::Dead;
    return yield.when.side == Side::Positive ? Stroke::Positive : Stroke::Negative;
  }

  void drawEvent(EventId id) {
    const Event &event = graph[id];
    ArrayRef<const Yield *> producers = graph.producersOf(id);
    ArrayRef<NodeId> observers = graph.observersOf(id);
    std::string name = shown(event.name);
    if (auto leak = leaks.find(id); leak != leaks.end()) {
      for (NodeId observer : observers)
        drawLeak(leak->second->node, observer, name);
    } else if (!event.external &&
               (producers.size() == 1 || (!producers.empty() && observers.size() == 1))) {
      for (const Yield *yield : producers)
        for (NodeId observer : observers)
          canvas.connect(endpoint(yield->node, lastStep), endpoint(observer, firstStep), name,
                         strokeOf(*yield, observer));
    } else {
      drawAsFigure(id, std::move(name));
    }
  }

  void drawLeak(NodeId producer, NodeId observer, StringRef name) {
    Endpoint from = endpoint(producer, lastStep);
    Endpoint to = endpoint(observer, firstStep);
    // No arrow can join a group to what is inside it, so the group's nearest step stands in.
    if (graph[producer].steps == graph[observer].scope)
      from = {from.anchor.value_or(from.figure)};
    if (graph[observer].steps == graph[producer].scope)
      to = {to.anchor.value_or(to.figure)};
    canvas.connect(from, to, name, Stroke::Faulty);
  }

  /// For an event from the host or from nowhere, or one with many producers and many observers.
  void drawAsFigure(EventId id, std::string name) {
    const Event &event = graph[id];
    bool missing = event.producers.empty() && !event.firedAtStart();
    Figure figure{firstId + graph.nodes.size() + id.index,
                  Tag::Text,
                  missing ? Health::Faulty : Health::Fine,
                  {std::move(name)}};
    if (missing || event.external)
      figure.lines.emplace_back(missing ? "nothing yields this" : "from the host");
    canvas.add(figure);
    for (const Yield *yield : graph.producersOf(id))
      canvas.connect(endpoint(yield->node, lastStep), {figure.id}, "", strokeOf(*yield, NodeId()));
    for (NodeId observer : graph.observersOf(id))
      canvas.connect({figure.id}, endpoint(observer, firstStep), "",
                     missing ? Stroke::Faulty : Stroke::Positive);
  }

  Canvas &canvas;
  const CheckedGraph &checked;
  const Graph &graph;
  size_t firstId;
  Table<Node, uint32_t> stages;
  Table<Scope, NodeId> lastStep, firstStep;
  std::map<NodeId, Code> faults;
  std::map<NodeId, const Cause *> cycles;
  std::map<EventId, const Yield *> leaks;
};

} // namespace

void draw(Canvas &canvas, ArrayRef<CheckedGraph> envelopes, ArrayRef<Diagnostic> diagnostics) {
  size_t nextId = 0;
  for (const CheckedGraph &envelope : envelopes) {
    const Graph &graph = envelope.graph;
    ArrayRef<Diagnostic> own = diagnostics.take_while([&](const Diagnostic &diagnostic) {
      return diagnostic.range.begin < graph.envelope->range.end;
    });
    diagnostics = diagnostics.drop_front(own.size());
    Figure frame{nextId++,
                 Tag::Dial,
                 Health::Fine,
                 {"envelope " + std::to_string(&envelope - envelopes.begin() + 1)}};
    if (envelopes.size() > 1)
      canvas.beginGroup(frame);
    Drawer(canvas, envelope, nextId).run(own);
    if (envelopes.size() > 1)
      canvas.endGroup(frame);
    nextId += graph.nodes.size() + graph.events.size();
  }
  canvas.finish();
}

} // namespace dialc
