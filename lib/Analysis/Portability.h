// not-portable: what the parser and the router of DIAL's authors read otherwise than dialc does.
// It is off unless configured, so it is no pass.
#pragma once

#include "Basic/Diagnostic.h"
#include "IR/Graph.h"

namespace dialc {

/// Finds CDATA, drafts and second envelopes.
void checkPortableMarkup(const Tree &tree, Diagnostics &diagnostics);
/// Finds joins, and commands that wait for one outcome of several.
void checkPortableEvents(const Graph &graph, Diagnostics &diagnostics);

} // namespace dialc
