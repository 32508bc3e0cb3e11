#include "Analysis/Pass.h"

namespace dialc {

void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Speller &speller,
               Diagnostics &diagnostics) {
  const Graph &graph = envelope.graph;
  Liveness liveness;
  PassContext context{graph,   envelope.wuceSteps, liveness, {}, source, options,
                      speller, diagnostics};
#define NODE_PASS(name) check##name(context);
#include "Analysis/Passes.def"
  if (graph.envelope->hasSyntaxError)
    return;
  context.stepFacts = inspectSteps(context);
  liveness = findLiveness(graph, options);
  context.causes = envelope.causes = findCauses(graph, liveness);
#define GRAPH_PASS(name) check##name(context);
#include "Analysis/Passes.def"
  envelope.live = std::move(liveness.live);
}

} // namespace dialc
