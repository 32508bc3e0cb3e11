// Tells a GraphQL operation from other text, so that no value becomes part of one.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// Whether the text starts as `query Name(…`, `mutation {…` or `{ field(…` does.
bool isGraphQl(StringRef text);

} // namespace dialc
