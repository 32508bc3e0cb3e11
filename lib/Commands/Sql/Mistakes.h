// Finds what a `sql` step holds that is no SQL, or that cannot work within one step.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

/// Fills in the failure and the parameters, and adds faults. The text's quotes must be closed.
void noteSqlMistakes(const SqlStatements &statements, CommandFacts &facts);

} // namespace dialc
