// The one way from an input to checked IR. Every command goes through it.
#pragma once

#include "Analysis/Pass.h"
#include "Files/Input.h"
#include "Frontend/Settings.h"

namespace dialc {

struct Compilation {
  Source source;
  /// What the graphs point into.
  std::vector<Tree> trees;
  /// The elements as written, DIAL or WUCE. Only the chosen one, if the options choose one.
  std::vector<const Item *> envelopes;
  /// One for each of those, unless only the syntax was checked.
  std::vector<CheckedGraph> graphs;
  /// How many envelopes the input has.
  size_t envelopeCount = 0;
  /// In the order of the source.
  Diagnostics diagnostics;
};

/// `externals` are added to those of the settings.
Compilation compile(Input input, const Settings &settings, ArrayRef<std::string> externals = {});

/// Applies the settings' severities, and sorts. For a command that adds diagnostics of its own.
void settle(Diagnostics &diagnostics, const Settings &settings);

} // namespace dialc
