// What a pass is given. A pass reads the graph and reports; it changes nothing.
#pragma once

#include "Analysis/Facts/Facts.h"
#include "Basic/Speller.h"
#include "Basic/Text.h"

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

struct PassContext : Facts {
  ArrayRef<const Item *> wuceSteps;
  StringRef source;
  Speller &speller;
  Diagnostics &diagnostics;

  bool isWuce() const { return !wuceSteps.empty(); }

  /// Reports a diagnostic that concerns one node. Its subject is the envelope until it is narrowed.
  Diagnostic &report(Code code, NodeId node, Range range, DiagnosticText message) const {
    return diagnostics.report(code, range, std::move(message))
        .withNode(graph.fullId(node))
        .withSubject(graph.envelope->range);
  }
};

// Inlined into `runPasses`, the checks make one function that is slow to compile as WebAssembly.
#define NODE_PASS(name) [[gnu::noinline]] void check##name(const PassContext &context);
#define GRAPH_PASS NODE_PASS
#define DIAL_PASS NODE_PASS
#include "Analysis/Passes.def"

/// Fills in `live` and `causes`.
void runPasses(CheckedGraph &envelope, StringRef source, const Options &options, Speller &speller,
               Diagnostics &diagnostics);

} // namespace dialc
