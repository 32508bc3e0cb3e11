// What a statement does with a parameter. SQLite holds any text to be greater than any number, and
// equal to none, so a value must be given the type of what it meets.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

struct Operand {
  enum class Kind : uint8_t {
    /// Nothing, or something that SQLite converts the value for.
    Other,
    /// A name, whose column's type converts the value.
    Column,
    Number,
    Text,
    /// An expression that may give either.
    Unknown,
  };
  Kind kind = Kind::Other;
  /// The two are compared by size.
  bool isOrdered = false;
  StringRef column;
};

/// What the parameter at `index` is compared with; or a Number, if it is calculated with.
Operand counterpartOf(ArrayRef<SqlToken> statement, size_t index);

} // namespace dialc
