// shared-answer
#include "Analysis/Pass.h"

namespace dialc {
namespace {

/// Whether the yes of a confirm fires the name, or an option that is no refusal.
bool isConsent(const Graph &graph, const Yield &yield) {
  AskType type = graph[yield.node].askType;
  return (type == AskType::Confirm || type == AskType::Choice) && yield.when.side == Side::Positive;
}

void report(const PassContext &context, const Yield &later, const Yield *earlier) {
  const Graph &graph = context.graph;
  StringRef name = graph[later.event].name;
  NodeId observer = graph.observersOf(later.event).front();
  Range range = later.implicit ? graph.place(later.node) : later.range;
  Diagnostic &shared =
      context.report(Code::SharedAnswer, later.node, range,
                     quote(name) + (earlier ? " also fires on an answer to another question"
                                            : " also comes from the host, without an answer"));
  if (earlier)
    shared.withNote(earlier->range, "it fires when " + graph.describe(earlier->node) + " " +
                                        describeCondition(graph, *earlier));
  StringRef id = graph[later.node].item->value("id");
  std::string own = (id.empty() ? "second" : id).str() + ":" + name.rsplit(':').second.str();
  shared.withNote(graph.place(observer), graph.describe(observer) + " would start on either")
      .withHelp("let this question yield a name of its own, such as " +
                quote(name.contains(':') ? own : own + name.str()) + ", and observe that");
}

} // namespace

void checkSharedAnswers(const PassContext &context) {
  const Graph &graph = context.graph;
  std::map<NodeId, std::pair<const Yield *, const Yield *>> faults;
  for (EventId event : graph.outer().events) {
    if (graph[event].observers.empty() || graph[event].producers.size() + graph[event].external < 2)
      continue;
    const Yield *first = nullptr;
    for (const Yield *yield : graph.producersOf(event)) {
      if (!isConsent(graph, *yield))
        continue;
      if (first ? first->node != yield->node : graph[event].external)
        faults.try_emplace(yield->node, yield, first);
      first = first ? first : yield;
    }
  }
  for (const auto &[ask, yields] : faults)
    report(context, *yields.first, yields.second);
}

} // namespace dialc
