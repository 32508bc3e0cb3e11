// Reads the state file of dialc 0.1, which is JSON Lines.
#pragma once

#include "Store/Tables.h"

namespace dialc {

/// Adds all that the text holds to empty tables. `path` is for messages. A last line that a crash
/// cut short is no record.
Error importVersion1(StringRef text, StringRef path, Tables &tables);

} // namespace dialc
