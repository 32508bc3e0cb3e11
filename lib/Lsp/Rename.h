// Renames an event or an id, unless the turn would then mean something else.
#pragma once

#include "Lsp/Symbols.h"

namespace dialc::lsp {

/// The error says why no new name would do.
Error checkRenamable(const Snapshot &snapshot, const Symbol &symbol);

/// The error says what the new name would change.
Expected<std::vector<Edit>> rename(const Snapshot &snapshot, const Symbol &symbol,
                                   StringRef newName);

} // namespace dialc::lsp
