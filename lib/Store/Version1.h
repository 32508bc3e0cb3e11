// Reads the state file of dialc 0.1, which is JSON Lines.
#pragma once

#include "Store/Tables.h"

namespace dialc {

/// Adds all that the text holds to empty tables. `path` is for messages. A last line that a crash
/// cut short is no record.
Error importVersion1(StringRef text, StringRef path, Tables &tables);

/// What a file of version 1 calls the turn. Some text is now laid out differently.
std::string version1FingerprintOf(const Item &envelope);

} // namespace dialc
