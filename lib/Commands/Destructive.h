// Matches SQL, Python and HTTP against schema/destructive.txt.
#pragma once

#include "Commands/Forms.h"
#include "Commands/Sql/Statements.h"

namespace dialc {

/// The first destructive statement, as a view of the text.
std::optional<StringRef> findDestructiveSql(const SqlStatements &statements);

/// Whether a `python` or `http` row has the word, in any case.
bool isListed(FormKind kind, StringRef word);

} // namespace dialc
