// invalid-payload and broken-json. Unlike a pass it needs no graph, so it runs during lowering.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

void checkJsonText(const Item &envelope, bool isExample, Diagnostics &diagnostics);

} // namespace dialc
