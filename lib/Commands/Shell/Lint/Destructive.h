// Matches shell commands against schema/destructive.txt.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

namespace dialc {

/// Whether the command destroys data, or runs code that does. `scratchVariables` hold paths that
/// `mktemp` gave. `depth` counts the shells that it is already inside.
bool isDestructive(const ShellCalls &calls, ArrayRef<StringRef> scratchVariables = {},
                   size_t depth = 0);

/// Whether the node is a Redirect that writes to a disk.
bool overwritesDevice(const ShellScript &script, const ShellNode &node);

} // namespace dialc
