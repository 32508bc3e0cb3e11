// From a DIAL tree to the graph. It reports nothing, and leaves out what the schema rejects.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// `strayValues` are what the validator found in unknown attributes and stray elements.
Graph lower(const Item &envelope, StringRef source, ArrayRef<StringRef> strayValues,
            const Options &options);

} // namespace dialc
