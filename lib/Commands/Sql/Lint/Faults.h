// What a `sql` step holds that is no SQL, or that cannot work. Each function has a file of its own
// in this folder.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

/// A quote, a comment or a bracket is not closed, or a closer was not opened. The other functions
/// take only statements that have no such fault.
std::optional<Finding> findImbalance(const SqlStatements &statements);

/// `psql -c …` is a fault, and `.tables` or `\dt` a failure.
void noteClientCommands(const SqlStatements &statements, CommandFacts &facts);
/// A `<name>` is a fault.
void notePlaceholders(const SqlStatements &statements, CommandFacts &facts);
/// A comparison by `= NULL` is a fault.
void noteNullComparisons(const SqlStatements &statements, CommandFacts &facts);
/// A BEGIN with no COMMIT is a failure.
void noteOpenTransaction(const SqlStatements &statements, CommandFacts &facts);
/// A `?` or a `$1` is a failure. Each `:name` is added to the parameters.
void noteParameters(const SqlStatements &statements, CommandFacts &facts);
/// An UPDATE or a DELETE whose WHERE has OR beside AND, with no brackets, is a doubt.
void noteMixedConditions(const SqlStatements &statements, CommandFacts &facts);
/// Fills in `everyRow`.
void noteEveryRow(const SqlStatements &statements, CommandFacts &facts);

/// Keeps the first failure: `part` is in the statements' text.
void noteFailure(const SqlStatements &statements, StringRef part, StringRef why, StringRef help,
                 CommandFacts &facts);

} // namespace dialc
