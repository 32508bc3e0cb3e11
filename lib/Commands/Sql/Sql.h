// Checks a `sql` step.
#pragma once

#include "Commands/Sql/Statements.h"

namespace dialc {

CommandFacts inspectSql(StringRef text, ArrayRef<Slot> slots);

} // namespace dialc
