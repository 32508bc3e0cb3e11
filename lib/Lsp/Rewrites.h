// Fixing and formatting, as edits.
#pragma once

#include "Lsp/Snapshot.h"

namespace dialc::lsp {

/// What the diagnostic's fix does, for a menu.
std::string titleOfFix(const Snapshot &snapshot, const Diagnostic &diagnostic);

/// What `dialc check --fix` would change.
std::vector<Edit> fixSafely(const Snapshot &snapshot);

/// What `dialc fmt` would change: nothing in JSON, or in a text that it refuses.
std::vector<Edit> format(const Snapshot &snapshot);

} // namespace dialc::lsp
