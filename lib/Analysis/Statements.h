// Finds the words of SQL and Python that are neither in a string nor in a comment.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// Calls `visit` with the words of each statement. What stands in parentheses is a statement of its
/// own, and a leading `WITH … AS (…)` is left out.
void forEachSqlStatement(StringRef text, function_ref<void(ArrayRef<StringRef>)> visit);

/// Calls `visit` with each name that `(` follows.
void forEachPythonCall(StringRef text, function_ref<void(StringRef)> visit);

} // namespace dialc
