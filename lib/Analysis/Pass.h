// What a pass is given. A pass reads the graph and reports; it changes nothing.
#pragma once

#include "Analysis/Facts/Causes.h"
#include "Analysis/Facts/Precedence.h"
#include "Analysis/Facts/StepFacts.h"
#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "IR/Values.h"

namespace dialc {

/// An envelope, with what the passes found out about it.
struct CheckedGraph {
  Graph graph;
  /// If it came from WUCE, the element that each of its steps stands for.
  std::vector<const Item *> wuceSteps;
  /// These two are empty if the envelope is broken.
  Table<Node, uint8_t> live;
  std::vector<Cause> causes;
};

struct PassContext {
  const Graph &graph;
  ArrayRef<const Item *> wuceSteps;
  /// These two are empty for a node pass.
  const Liveness &liveness;
  ArrayRef<Cause> causes;
  StringRef source;
  const Options &options;
  Speller &speller;
  Diagnostics &diagnostics;
  /// Empty for a node pass; see `factsOf`.
  std::vector<StepFacts> stepFacts = {};
  /// These two only remember what they have worked out.
  mutable ValueNames values{graph};
  mutable Precedence precedence{graph};

  /// Reports a diagnostic that concerns one node.
  Diagnostic &report(Code code, NodeId node, Range range, DiagnosticText message) const {
    return diagnostics.report(code, range, std::move(message)).withNode(graph.fullId(node));
  }
};

#define NODE_PASS(name) void check##name(const PassContext &context);
#define GRAPH_PASS NODE_PASS
#include "Analysis/Passes.def"

/// Fills in `live` and `causes`.
void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Speller &speller,
               Diagnostics &diagnostics);

} // namespace dialc
