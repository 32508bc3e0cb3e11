// Fixes a source until no fix is left.
#pragma once

#include "Frontend/Compilation.h"

namespace dialc {

/// Applies the fixes that are at least as safe as `leastSafe`, and compiles again, since one fix
/// can uncover another. Returns how many were applied, and adds their faults to `mendedFaults`.
size_t fixAll(Compilation &compilation, Safety leastSafe, const Settings &settings);

/// The turn that a host takes in place of one with errors: there is one only if safe fixes leave no
/// error. Every host, and every report of what a host would take, goes through this.
std::optional<Compilation> mend(const Compilation &faulty, const Settings &settings);

} // namespace dialc
