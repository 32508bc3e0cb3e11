// File names as CI services want them.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// Relative to the working folder, which in CI is the repository's root, and with no `./`.
std::string repositoryPath(StringRef name);

} // namespace dialc
