// How prose and commands refer to a context key.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace dialc {

/// `file-name` as an environment variable: DIAL_FILE_NAME.
std::string variableFor(StringRef key);

/// Calls `visit(name)` with each word that starts with DIAL_. The name is a view of `text`.
void forEachVariable(StringRef text, function_ref<void(StringRef)> visit);

} // namespace dialc
