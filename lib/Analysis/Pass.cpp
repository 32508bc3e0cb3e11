#include "Analysis/Pass.h"

namespace dialc {

void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Speller &speller,
               Diagnostics &diagnostics) {
  PassContext context{{envelope.graph, options}, envelope.wuceSteps, source, speller, diagnostics};
  bool isWhole = !envelope.graph.envelope->hasSyntaxError;
  auto runIf = [&](bool applies, void (*check)(const PassContext &)) {
    if (applies)
      check(context);
  };
#define NODE_PASS(name) check##name(context);
#define GRAPH_PASS(name) runIf(isWhole, check##name);
#define DIAL_PASS(name) runIf(isWhole && !context.isWuce(), check##name);
#include "Analysis/Passes.def"
  if (isWhole) {
    envelope.live = context.liveness().live;
    envelope.causes = context.causes().vec();
  }
}

} // namespace dialc
