// Matches a step's text against schema/destructive.txt.
#pragma once

#include "Basic/LLVM.h"

#include <optional>

namespace dialc {

/// The first destructive command or statement, as a view of `text`.
std::optional<StringRef> findDestructive(StringRef env, StringRef text);

} // namespace dialc
