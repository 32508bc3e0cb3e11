#include "Analysis/Pass.h"

namespace dialc {

Findings runPasses(const Graph &graph, const Options &options, Speller &speller,
                   Diagnostics &diagnostics) {
  PassContext context{graph, options, speller, diagnostics};
  bool whole = !graph.envelope->broken;
  if (whole) {
    context.liveness = findLiveness(graph, options);
    context.causes = findCauses(graph, context.liveness);
  }
#define NODE_PASS(name) check##name(context);
#define GRAPH_PASS(name)                                                                           \
  if (whole)                                                                                       \
    check##name(context);
#include "Analysis/Passes.def"
#undef NODE_PASS
#undef GRAPH_PASS
  return {std::move(context.liveness.live), std::move(context.causes)};
}

} // namespace dialc
