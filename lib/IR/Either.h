// Lowers `a|b` to one more event, which every outcome that fires `a` or `b` fires too. So the
// scheduler, and hosts that read the plan, need no rule for it.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Records the alternatives of a node that is being lowered, and gives what it observes for them.
Observe addEither(Graph &graph, NodeId node, ArrayRef<Observe> alternatives,
                  function_ref<EventId(StringRef)> intern);

/// Whether each event fires only on a no, a failure or a timeout.
Table<Event, uint8_t> findNegativeEvents(const Graph &graph);

/// Whether the node lists two or more names with no operator, and all are negative.
bool listsOnlyNegativeNames(const Graph &graph, NodeId node, const Table<Event, uint8_t> &negative);

/// Reads such a list as one handler for several failures, where that can start no command unasked.
/// It is called for the outer scope, once its nodes are lowered.
void inferEither(Graph &graph, function_ref<EventId(StringRef)> intern);

/// Adds the yields of the `a|b` events of the scope that was lowered last.
void fireEitherEvents(Graph &graph, ScopeId scope);

/// The yield, followed by those of the `a|b` events that its name is in, in rising order.
ArrayRef<Yield> withEitherYields(const Graph &graph, const Yield &yield);

/// An `a|b` has fired from the start if one of its alternatives has.
void markEitherEventsFiredAtStart(Graph &graph);

} // namespace dialc
