// Events that count as fired although nothing in the graph fires them.
#pragma once

#include "Basic/Speller.h"
#include "IR/Graph.h"
#include "Schema/Validator.h"

namespace dialc {

/// Assumes the names that unknown attributes and stray elements hold, so one typo is one fault.
void assumeFired(Graph &graph, ArrayRef<StrayValue> strayValues);

/// Assumes the names that a fragment of a turn observes, and that the rest of the turn must
/// yield. A name that is the same as, or near to, one that the fragment yields is not among them.
void assumeRestOfTurn(Graph &graph, Speller &speller);

} // namespace dialc
