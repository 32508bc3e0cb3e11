// Checks the places where a `python` step hands a text on as code, a command or a document.
#pragma once

#include "Commands/Python/Lexer.h"

namespace dialc {

/// Adds the values that would be code there, what that code destroys, and the files that it runs or
/// that values are written to.
void checkPythonCalls(const PythonSource &source, CommandFacts &facts);

} // namespace dialc
