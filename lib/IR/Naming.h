// Decides which outcome fires each name. "Outcomes" in docs/language.md has the rules.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Gives each written name of a node its condition and its basis, and says whether that is a guess.
/// The node is being lowered, so its yields are the last of the graph.
void nameOutcomes(Graph &graph, NodeId node, const Options &options);

using Names = SmallVector<const Yield *, 4>;

/// A node's written names that belong to no option, timeout names aside.
Names sharedNames(const Graph &graph, NodeId node);

/// What a guess rests on, for a message: "its first word".
StringRef describeGuess(const Yield &yield);

} // namespace dialc
