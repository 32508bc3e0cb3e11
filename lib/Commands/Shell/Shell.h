// Checks a `shell` step, and makes it ready for bash.
#pragma once

#include "Commands/Command.h"

namespace dialc {

CommandFacts inspectShell(StringRef text, ArrayRef<Slot> slots);

/// Each slot becomes a variable, and guards make a failure that the script does not test fail it.
/// Every line keeps its number.
Expected<BoundCommand> bindShell(StringRef text, ArrayRef<Slot> slots,
                                 ArrayRef<std::string> values);

} // namespace dialc
