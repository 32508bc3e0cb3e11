// Reads WUCE's JSON spelling into the tree that its XML spelling gives.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// Whether the text opens as an array of objects.
bool opensAsJsonWuce(StringRef text);

Tree readJsonWuce(StringRef source, Diagnostics &diagnostics);

} // namespace dialc
