// Finds the slots of a SQL statement whose value would be a name or code.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

void noteUnsafeSqlSlots(StringRef text, ArrayRef<Slot> slots, ArrayRef<SqlToken> statement,
                        CommandFacts &facts);

} // namespace dialc
