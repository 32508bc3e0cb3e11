// Finds a WHERE that selects every row, such as `WHERE 1=1`.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

/// Whether the condition that the tokens start with is plainly true of every row.
bool startsWithTautology(ArrayRef<SqlToken> tokens);

} // namespace dialc
