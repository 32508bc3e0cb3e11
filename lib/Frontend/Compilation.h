// The one way from a text to checked IR. It reads no file, starts no thread and keeps no state.
#pragma once

#include "Analysis/Pass.h"
#include "Frontend/Input.h"
#include "Frontend/Settings.h"

namespace dialc {

struct Compilation {
  Source source;
  /// As the input had them, but never `Detect`.
  InputKind kind = InputKind::Reply;
  std::vector<std::string> externals;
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
  /// A setting or a comment removed an error, or made a warning of it.
  bool hasHiddenErrors = false;
  /// The faults whose fixes made this text of the input, each as "MESSAGE [CODE]".
  std::vector<std::string> mendedFaults;
};

Compilation compile(Input input, const Settings &settings);

/// Applies the settings' severities, and sorts. For a command that adds diagnostics of its own.
void applySeverities(Compilation &compilation, const Settings &settings);

} // namespace dialc
