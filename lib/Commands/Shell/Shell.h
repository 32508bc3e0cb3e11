// Checks a `shell` step, and makes it ready for bash.
#pragma once

#include "Commands/Command.h"

namespace dialc {

class ShellScript;

/// Gives all the facts but those about values.
CommandFacts lintShell(const ShellScript &script);

CommandFacts inspectShell(StringRef text, ArrayRef<Slot> slots);

/// Each slot becomes a variable, and guards make a failure that the script does not test fail it.
/// Every line keeps its number.
Expected<BoundCommand> bindShell(StringRef text, ArrayRef<Slot> slots,
                                 ArrayRef<std::string> values);

} // namespace dialc
