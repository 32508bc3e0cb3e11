// Finds a loop over a reference that is a text, which Python goes through by characters.
#pragma once

#include "Commands/Python/Lexer.h"

namespace dialc {

void findTextLoops(const PythonSource &source, CommandFacts &facts);

} // namespace dialc
