// From a DIAL tree to the graph. It reports nothing, and leaves out what the schema rejects.
#pragma once

#include "IR/Graph.h"

namespace dialc {

Graph lower(const Item &envelope, StringRef source, const Options &options);

} // namespace dialc
