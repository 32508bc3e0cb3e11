// dropped-observation-domain and ambiguous-observation
#include "Analysis/Pass.h"

#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

class DomainCheck {
public:
  explicit DomainCheck(const PassContext &context)
      : context(context), graph(context.graph), isWuce(context.isWuce()) {}

  void run() {
    std::vector<NodeId> dropping;
    for (NodeId step : graph.allSteps())
      if (const Attribute *domain = domainOf(step))
        if (!isWuce || (!domain->value.empty() && !reportAmbiguous(step, *domain)))
          dropping.push_back(step);
    if (!dropping.empty())
      reportDropped(dropping);
  }

private:
  const Item &originOf(NodeId step) const {
    return isWuce ? *context.wuceSteps[step.index - graph.allSteps().first] : *graph[step].item;
  }
  const Attribute *domainOf(NodeId step) const { return originOf(step).find("observationDomain"); }
  StringRef actsIn(NodeId step) const { return originOf(step).value("actionDomain"); }

  bool reportAmbiguous(NodeId step, const Attribute &domain) {
    for (const Observe &observe : graph.observesOf(step)) {
      if (graph[observe.event].producers.size() < 2)
        continue;
      auto [entry, isNew] = firstByDomain.try_emplace(observe.event);
      llvm::StringMap<const Yield *> &yields = entry->second;
      if (isNew)
        for (const Yield *yield : graph.producersOf(observe.event))
          yields.try_emplace(actsIn(yield->node), yield);
      const Yield *meant = yields.lookup(domain.value);
      if (!meant || yields.size() < 2)
        continue;
      const Yield *other =
          llvm::find_if(yields, [&](const auto &y) { return y.second != meant; })->second;
      context
          .report(Code::AmbiguousObservation, step, observe.range,
                  graph.describe(step) + " listens for " + quote(graph[observe.event].name) +
                      " in " + quote(domain.value) + ", but DIAL has no domains")
          .withNote(meant->range, "this yield is in " + quote(domain.value))
          .withNote(other->range,
                    "this one, in " + quote(actsIn(other->node)) + ", would start it too")
          .withHelp("give the two events different names");
      return true;
    }
    return false;
  }

  void reportDropped(ArrayRef<NodeId> steps) const {
    Diagnostic &dropped =
        context.diagnostics
            .report(
                Code::DroppedObservationDomain, domainOf(steps.front())->nameRange,
                "DIAL drops 'observationDomain'" +
                    (steps.size() == 1 ? "" : ", which " + countOf(steps.size(), "step") + " have"))
            .withHelp("a step hears every event of its block, so the field can be removed");
    for (NodeId step : steps) {
      const Attribute &domain = *domainOf(step);
      dropped.withNode(graph.fullId(step));
      if (!isWuce)
        dropped.withFix(Safety::Safe, removalRange(domain, context.source), "");
      else if (domain.value != actsIn(step))
        dropped.withNote(domain.valueRange, graph.describe(step) + " listens in " +
                                                quote(domain.value) + " and acts in " +
                                                quote(actsIn(step)));
    }
  }

  const PassContext &context;
  const Graph &graph;
  bool isWuce;
  std::map<EventId, llvm::StringMap<const Yield *>> firstByDomain;
};

} // namespace

void checkObservationDomains(const PassContext &context) { DomainCheck(context).run(); }

} // namespace dialc
