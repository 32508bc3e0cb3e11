// Meets each demand: a slot's value is checked before the script runs, and any other text by a
// guard.
#pragma once

#include "Commands/Shell/Bind/Judgement.h"
#include "Commands/TextEdits.h"

namespace dialc {

/// Says why the value fails the demand, and never quotes it; empty if it meets it.
std::string whyUnmet(const Demand &demand, StringRef value);

/// Adds the guards and the quotes of the demands. Gives the code that must come before the script.
std::string guardDemands(const ShellScript &script, ArrayRef<Demand> demands, TextEdits &edits);

/// The expansion as it must be written in the place of the part, to give one piece of text.
std::string expansionAt(const ShellNode &part, StringRef expansion);

} // namespace dialc
