// Checks an `sql` step, and binds its values.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

CommandFacts inspectSql(StringRef text, ArrayRef<Slot> slots);

/// A bare slot becomes `:dialc_1`; a whole string or quoted name that holds slots becomes
/// `:'dialc_1'` or `:"dialc_1"`, as in psql. The client, which knows the dialect, does the rest.
Expected<BoundCommand> bindSql(StringRef text, ArrayRef<Slot> slots, ArrayRef<std::string> values);

/// In the dialect that can read the text.
SqlStatements statementsOf(StringRef text);

/// Calls `visit` with the words of each statement that would run, as views of the text: also those
/// in parentheses, in a `DO` block, and after `WITH … AS (…)` or `EXPLAIN ANALYZE`. The `WHERE` of
/// a `DELETE` or an `UPDATE` is left out if it is always true.
void forEachSqlStatement(const SqlStatements &statements,
                         function_ref<void(ArrayRef<StringRef>)> visit);

} // namespace dialc
