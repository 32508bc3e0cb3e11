// What a statement does with a value, which decides the value's type and what it must be.
#pragma once

#include "Commands/Sql/Lexer.h"

namespace dialc {

struct SqlUse {
  enum class Role : uint8_t {
    /// The value stands alone, as a column of a SELECT or a branch of a CASE does.
    Alone,
    /// It is an argument of a function or a member of a row, which says what type it takes.
    Argument,
    /// It is an argument of a function that takes any type, as `concat` does.
    AnyArgument,
    /// It is joined with `||`, cast, matched as a pattern, or follows a type's name.
    Text,
    /// It is compared for equality, or assigned.
    Equal,
    /// It is a member of the list of an IN.
    Member,
    Ordered,
    Calculated,
  };
  /// What the other side of a comparison is known to give.
  enum class Operand : uint8_t { Column, Text, Number, Unknown };

  Role role = Role::Alone;
  Operand other = Operand::Column;
  /// If the value were empty, an UPDATE or a DELETE would reach more rows: it stands under NOT,
  /// `<>` or `!=`.
  bool isExclusion = false;
  /// It is part of the pattern of a LIKE, in an UPDATE or a DELETE.
  bool isChangePattern = false;
};

class SqlUses {
public:
  explicit SqlUses(ArrayRef<SqlToken> statement);

  SqlUse of(size_t index) const;
  /// Whether the statement updates or deletes.
  bool isChange() const { return changesRows; }
  /// Outside the statement there are empty tokens.
  SqlToken at(size_t index) const { return index < tokens.size() ? tokens[index] : SqlToken{}; }
  /// Whether an expression may follow the token, which is so after a symbol and most keywords.
  bool leadsExpression(size_t index) const;

private:
  struct Place {
    /// The other bracket of a pair; or for the AND of a BETWEEN, that BETWEEN.
    size_t partner = npos;
    /// The bracket that the token stands in.
    size_t opener = npos;
    bool isNegated = false, isPattern = false;
  };

  std::optional<SqlUse> useOfSpan(size_t first, size_t last) const;
  SqlUse useInBrackets(size_t index) const;
  SqlUse::Operand operandBefore(size_t end) const;
  SqlUse::Operand operandAfter(size_t start) const;
  SqlUse::Operand operandOf(size_t first, size_t last) const;

  ArrayRef<SqlToken> tokens;
  std::vector<Place> places;
  bool changesRows = false;
};

} // namespace dialc
