// The statements that a text of SQL would run.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

/// A step does not say which database it is for, so it is taken for one that can read it.
SqlDialect likelyDialect(StringRef text);

/// In the dialect that can read the text.
SqlStatements statementsOf(StringRef text);

/// Calls `visit` with the words of each statement that would run, as views of the text: also those
/// in parentheses, in a `DO` block, and after `WITH … AS (…)` or `EXPLAIN ANALYZE`. The `WHERE` of
/// a `DELETE` or an `UPDATE` is left out if it is always true.
void forEachSqlStatement(const SqlStatements &statements,
                         function_ref<void(ArrayRef<StringRef>)> visit);

} // namespace dialc
