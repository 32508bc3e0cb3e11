// From a block of DIAL to WUCE.
#pragma once

#include "Basic/Diagnostic.h"
#include "IR/Graph.h"
#include "Wuce/Catalog.h"

namespace dialc {

/// The envelope's only act, if that is a block that waits for nothing. Otherwise reports each act
/// in the way, and gives no node.
NodeId soleBlock(const Graph &graph, Diagnostics &diagnostics);

/// Warns of what the block itself has, and WUCE has no place for.
void reportDroppedFields(const Graph &graph, NodeId block, Diagnostics &diagnostics);

/// Reports each `a|b` among the block's steps.
void reportEitherNames(const Graph &graph, NodeId block, Diagnostics &diagnostics);

/// A WUCE tree with one `wuce` element. It points into the DIAL tree.
Tree dialToWuce(const Item &block, StringRef source, const Catalog &catalog,
                Diagnostics &diagnostics);

/// Writes a `wuce` element in the JSON spelling.
void writeJsonWuce(raw_ostream &out, const Item &flow);

} // namespace dialc
