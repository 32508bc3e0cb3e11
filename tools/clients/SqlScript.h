// Takes a bound SQL step apart into statements, each with the values of its parameters.
#pragma once

#include "Client.h"

#include "Commands/Sql/Lexer.h"

namespace dialc {

struct SqlValue {
  /// Number is also a text that is written as a number, unless the step put it in quotes.
  enum class Kind : uint8_t { Null, Boolean, Number, Text, Identifier };
  Kind kind;
  std::string text;
  /// The value is a number in JSON, so its spelling does not count.
  bool mayBeRounded = false;
  /// Which of the statement's tokens it stands for.
  size_t token = 0;
};

struct SqlStatement {
  ArrayRef<SqlToken> tokens;
  /// The text before each value, and last the text after them all.
  std::vector<StringRef> pieces;
  std::vector<SqlValue> values;

  /// The statement, with what `write` gives in place of each value.
  std::string with(function_ref<std::string(const SqlValue &)> write) const;
};

/// Stops at the first error. If a parameter has no value, no statement runs. A parameter that is
/// not one of the command's own is a key of the context in the file $DIALC_CONTEXT.
Error forEachStatement(const BoundCommand &command, SqlDialect dialect,
                       function_ref<Error(const SqlStatement &)> run);

/// Writes the cells with tabs between them.
void writeRow(raw_ostream &out, int columns, function_ref<StringRef(int)> cell);

/// Runs the whole step on one connection, which has `open`, `run` and `inTransaction`.
template <typename Connection>
Error runScript(const ClientJob &job, SqlDialect dialect, raw_ostream &out) {
  Connection connection;
  if (Error error = connection.open(job.database))
    return error;
  if (Error error = forEachStatement(job.command, dialect, [&](const SqlStatement &statement) {
        return connection.run(statement, out);
      }))
    return error;
  if (connection.inTransaction())
    return failure("the step left a transaction open, so it was rolled back; end it with COMMIT");
  return Error::success();
}

} // namespace dialc
