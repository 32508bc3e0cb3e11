// Reads WUCE's JSON spelling into the tree that its XML spelling gives.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// By the name's ending, or else by how the text opens.
bool isJsonWuce(const Source &source);

Tree readJsonWuce(StringRef source, Diagnostics &diagnostics);

} // namespace dialc
