// Binds the values of a `sql` step, so that a host only has to execute statements.
#pragma once

#include "Commands/Sql/Lexer.h"
#include "Commands/Sql/Rows.h"

#include <memory>

namespace dialc {

class JsonWriter;

struct SqlValue {
  std::string json;
  /// The result of another query, if the value is all of one.
  std::shared_ptr<const Rows> rows;
};

struct SqlStatement {
  /// The text has `?` for SQLite and `$1` for PostgreSQL.
  std::string text;
  std::vector<std::string> parameters;
  /// It is an INSERT, an UPDATE or a DELETE, so its count of rows belongs in the result.
  bool changesRows = false;
};

/// dialc's own client writes the step's result, as `Rows::toJson` gives it, to the file that this
/// variable names.
constexpr StringRef rowsFileVariable = "DIALC_ROWS_FILE";

/// A step with its values, none of which would be code or widen it.
class SqlStep {
public:
  /// Gives the JSON value of the context key that a `:name` stands for.
  using Keys = function_ref<Expected<std::string>(StringRef name)>;

  /// An error is why the step fails, unrun.
  static Expected<SqlStep> bind(StringRef text, ArrayRef<Slot> slots, std::vector<SqlValue> values,
                                Keys keys);

  /// An error is why the step fails on this database, unrun.
  Expected<std::vector<SqlStatement>> statementsFor(SqlDialect dialect) const;
  /// Writes those as a list of objects; or else the error, as a string.
  void writeStatements(JsonWriter &json, SqlDialect dialect) const;

  /// One text for either database, with `:name` parameters.
  BoundCommand portable;

  std::string text;
  /// The references, and each `:name`.
  std::vector<Slot> slots;
  std::vector<SqlValue> values;
};

} // namespace dialc
