// Asks git which paths it ignores.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

/// Whether the folder, or one above it, holds a `.git`.
bool isInRepository(StringRef folder);

/// The untracked files and folders below `folder` that git ignores, relative to it. Nested
/// repositories are not entered. A folder outside any repository is taken as a new one. Nothing if
/// git is missing or fails.
std::optional<std::vector<std::string>> ignoredPaths(StringRef folder);

} // namespace dialc
