// The tolerant reader: finds DIAL, or WUCE's XML spelling, in a reply as a model wrote it.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// Reads `window` of the source's text. Always gives a tree: it recovers from what it reports.
Tree readMarkup(StringRef source, Range window, Diagnostics &diagnostics);

} // namespace dialc
