#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

void noteOpenTransaction(const SqlStatements &statements, CommandFacts &facts) {
  StringRef openedBy;
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    if (tokens.front().isOneOf({"begin", "start"}))
      openedBy = tokens.front().text;
    else if (tokens.front().isOneOf({"commit", "end", "abort", "rollback"}) &&
             llvm::none_of(tokens, [](const SqlToken &token) { return token.is("to"); }))
      openedBy = {};
  });
  if (!openedBy.empty())
    noteFailure(
        statements, openedBy, "opens a transaction that this step does not end",
        "each step has a connection of its own: put BEGIN, the statements and COMMIT in one",
        facts);
}

} // namespace dialc
