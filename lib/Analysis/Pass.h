// What a pass is given. A pass reads the graph and reports; it changes nothing.
#pragma once

#include "Analysis/Causes.h"
#include "Basic/Speller.h"
#include "Basic/Text.h"

namespace dialc {

struct PassContext {
  const Graph &graph;
  const Options &options;
  Speller &speller;
  Diagnostics &diagnostics;
  /// These two are empty if the envelope is broken.
  Liveness liveness;
  std::vector<Cause> causes;

  /// Reports a diagnostic that concerns one node.
  Diagnostic &report(Code code, NodeId node, Range range, const Twine &message) const {
    return diagnostics.report(code, range, message).withNode(graph.fullId(node));
  }
};

#define NODE_PASS(name) void check##name(const PassContext &context);
#define GRAPH_PASS NODE_PASS
#include "Analysis/Passes.def"
#undef NODE_PASS
#undef GRAPH_PASS

/// What the passes found out about the nodes, for a picture to mark.
struct Findings {
  /// Empty if the envelope is broken.
  Table<Node, uint8_t> live;
  std::vector<Cause> causes;
};

Findings runPasses(const Graph &graph, const Options &options, Speller &speller,
                   Diagnostics &diagnostics);

} // namespace dialc
