// Which parts of a tree are checked on their own.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// The `dial` or `wuce` elements; or the root, if acts or steps stand with none around them.
/// Reports a tree with neither, and what stands beside an envelope.
SmallVector<const Item *, 1> findEnvelopes(const Tree &tree, Diagnostics &diagnostics);

} // namespace dialc
