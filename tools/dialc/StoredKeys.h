// The keys that earlier turns left in a state file are no unknown values.
#pragma once

#include "Frontend/Compilation.h"
#include "Store/Journal.h"

namespace dialc {

/// If the turn has an `unknown-value`, compiles it again with its session's keys as supplied ones.
Error supplyStoredKeys(Compilation &compilation, Settings &settings, const JournalOptions &state);

} // namespace dialc
