#include "Analysis/Pass.h"

#include "Basic/Parallel.h"

namespace dialc {

void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Spellers &spellers,
               Diagnostics &diagnostics) {
  const Graph &graph = envelope.graph;
  Diagnostics graphFaults;
  auto nodePasses = [&] {
    Liveness unknown;
    PassContext context{graph,   envelope.wuceSteps, unknown,    {}, source,
                        options, spellers.markup,    diagnostics};
#define NODE_PASS(name) check##name(context);
#include "Analysis/Passes.def"
  };
  Liveness liveness;
  PassContext context{graph,   envelope.wuceSteps, liveness,   {}, source,
                      options, spellers.events,    graphFaults};
  if (!graph.envelope->hasSyntaxError)
    context.stepFacts = inspectSteps(context);
  auto graphPasses = [&] {
    if (graph.envelope->hasSyntaxError)
      return;
    liveness = findLiveness(graph, options);
    context.causes = envelope.causes = findCauses(graph, liveness);
#define GRAPH_PASS(name) check##name(context);
#include "Analysis/Passes.def"
    envelope.live = std::move(liveness.live);
  };
  sideBySide(options.threadsFor(graph.envelope->descendantCount), nodePasses, graphPasses);
  if (diagnostics.empty())
    diagnostics = std::move(graphFaults);
  else
    diagnostics.insert(diagnostics.end(), std::move_iterator(graphFaults.begin()),
                       std::move_iterator(graphFaults.end()));
}

} // namespace dialc
