// What can happen more than once in a run.
#pragma once

#include "IR/Graph.h"

namespace dialc {

struct Repeats {
  /// The acts with `until` that observe something which can fire twice.
  Table<Node, uint8_t> nodes;
  Table<Event, uint8_t> events;
};

/// It may include what no run really repeats, and never leaves out what one does.
Repeats findRepeats(const Graph &graph);

} // namespace dialc
