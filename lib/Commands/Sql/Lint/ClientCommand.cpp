#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

void noteClientCommands(const SqlStatements &statements, CommandFacts &facts) {
  constexpr size_t longestCommand = 20;
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    Range first = rangeIn(statements.text, tokens.front().text);
    if (tokens.front().isOneOf({"psql", "sqlite3", "mysql"}))
      facts.faults.push_back({first, "this is a shell command, and the step runs SQL",
                              R"(keep only the SQL, or give the step env="shell")"});
    else if (tokens.front().isOneOf({".", "\\"}))
      noteFailure(
          statements, statements.text.substr(first.begin, longestCommand).take_until(isBlank),
          "is a command of a database's own client, and no SQL",
          "query sqlite_master or information_schema; or run that client in a shell step", facts);
  });
}

} // namespace dialc
