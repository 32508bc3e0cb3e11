// A statement as it is sent to PostgreSQL. Each value starts as a parameter of its own type, and
// gives that up only where the server objects: a number may be meant as text, as in `code = :n`,
// and `interval :span` takes no parameter.
#pragma once

#include "SqlScript.h"

#include <postgres_ext.h>

namespace dialc {

class PostgresRequest {
public:
  using Escape = function_ref<std::string(const SqlValue &)>;
  /// Which values stand in the text, escaped.
  enum class Literals : uint8_t { Names, Texts, All };

  PostgresRequest(SqlStatement statement, Escape escape)
      : statement(std::move(statement)), escape(escape) {
    write();
  }

  /// Gives way to an error with this SQLSTATE at this character, counted from 1. Like `writeOut`,
  /// it returns whether a parameter is left.
  bool relax(StringRef state, size_t character);
  bool writeOut(Literals wanted);

  std::string text;
  std::vector<const char *> parameters;
  std::vector<Oid> types;

private:
  void write();
  std::string writeValue(const SqlValue &value);
  bool dropType(size_t character);

  SqlStatement statement;
  Escape escape;
  Literals literals = Literals::Names;
  /// The character at which each value starts.
  std::vector<size_t> positions;
  size_t rounds = 0;
};

} // namespace dialc
