// Finds the variables that a shell script reads and sets.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

namespace dialc {

/// Those that the node itself names: as a parameter, in an assignment, a loop or arithmetic.
void noteVariables(const ShellScript &script, const ShellNode &node, CommandFacts &facts);

/// Those that a builtin such as `read` sets, and what a last `source` or `export` would lose.
void noteVariables(const ShellCalls &calls, CommandFacts &facts);

/// The arguments that a builtin such as `read`, `unset` or `export` takes as names of variables.
SmallVector<Argument, 4> namedVariables(const ShellCalls &calls);

/// Calls `visit` with each variable's name in a Text, or in those of an Arithmetic or a Word, and
/// whether it is assigned there.
void forEachArithmeticName(const ShellNode &expression,
                           function_ref<void(StringRef name, Range range, bool isSet)> visit);

} // namespace dialc
