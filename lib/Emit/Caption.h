// A node in a few words.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// "confirm", "inform", or a step's env.
StringRef roleOf(const Node &node);

/// Its label, its text or its main attribute, on one printable line of at most `limit` characters.
std::string captionOf(const Node &node, size_t limit);

} // namespace dialc
