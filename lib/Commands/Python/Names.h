// The names that a `python` step defines, and those that it uses and does not define.
#pragma once

#include "Commands/Python/Lexer.h"

namespace dialc {

/// Fills in `definedNames` and `undefinedNames`.
void notePythonNames(const PythonSource &source, CommandFacts &facts);

} // namespace dialc
