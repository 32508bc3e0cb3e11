// Fixes a source until no fix is left.
#pragma once

#include "Frontend/Compilation.h"

namespace dialc {

/// Applies the fixes that are at least as safe as `leastSafe`, and compiles again, since one fix
/// can uncover another. Returns how many were applied.
size_t fixAll(Compilation &compilation, Safety leastSafe, const Settings &settings);

} // namespace dialc
