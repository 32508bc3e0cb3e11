// The language server: its life from `initialize` to `exit`, and the order in which it works.
#pragma once

#include "Lsp/Workspace.h"

namespace dialc::lsp {

/// Serves one client, until it says `exit` or closes the input. Returns whether it had asked for
/// `shutdown` first.
Expected<bool> serve(int input, raw_ostream &output, WorkspaceOptions options);

} // namespace dialc::lsp
