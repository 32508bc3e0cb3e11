// The one way from an input to checked IR. Every command goes through it.
#pragma once

#include "Analysis/Pass.h"
#include "Driver/Input.h"

namespace dialc {

struct Envelope {
  Graph graph;
  Findings findings;
};

struct Compilation {
  Source source;
  /// What the graphs point into.
  std::vector<Tree> trees;
  /// Only the chosen one, if the options choose one.
  std::vector<Envelope> envelopes;
  /// How many the input has.
  size_t envelopeCount = 0;
  /// In the order of the source.
  Diagnostics diagnostics;
};

Compilation compile(Input input, const Options &options);

} // namespace dialc
