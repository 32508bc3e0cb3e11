// A node in a few words.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// "confirm", "inform", or a step's env.
StringRef roleOf(const Node &node);

/// Its label, its text or its main attribute, on one printable line of at most `limit` characters.
std::string captionOf(const Node &node, size_t limit);

/// For a proposal or an `mcp` step, its action and arguments on one line; or else empty.
std::string callCaptionOf(const Graph &graph, NodeId node, size_t limit);

} // namespace dialc
