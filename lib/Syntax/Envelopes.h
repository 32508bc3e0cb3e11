// Which parts of a tree are checked on their own.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// The `dial` or `wuce` elements; or the root, if acts or steps stand with none around them.
/// Reports what stands beside an envelope. Unless the tree `isExample` in a longer text, also
/// reports a missing envelope, an empty one, and a tree with no DIAL at all.
SmallVector<const Item *, 1> findEnvelopes(const Tree &tree, bool isExample,
                                           Diagnostics &diagnostics);

/// A node's `id`, or else KIND#N, where it is the Nth of its kind in its scope.
std::string localIdOf(const Item &node, uint32_t ordinal);

} // namespace dialc
