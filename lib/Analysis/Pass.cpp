#include "Analysis/Pass.h"

namespace dialc {

void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Speller &speller,
               Diagnostics &diagnostics) {
  const Graph &graph = envelope.graph;
  bool whole = !graph.envelope->broken;
  Liveness liveness = whole ? findLiveness(graph, options) : Liveness();
  envelope.causes = findCauses(graph, liveness);
  PassContext context{graph,   envelope.wuceSteps, liveness, envelope.causes, source, options,
                      speller, diagnostics};
#define NODE_PASS(name) check##name(context);
#define GRAPH_PASS(name)                                                                           \
  if (whole)                                                                                       \
    check##name(context);
#include "Analysis/Passes.def"
#undef NODE_PASS
#undef GRAPH_PASS
  envelope.live = std::move(liveness.live);
}

} // namespace dialc
