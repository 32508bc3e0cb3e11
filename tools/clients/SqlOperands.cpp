#include "SqlOperands.h"

namespace dialc {
namespace {

using Kind = Operand::Kind;

/// Walks from a token to the left or to the right. Beyond the statement the tokens are empty.
struct Cursor {
  ArrayRef<SqlToken> tokens;
  size_t index;
  ptrdiff_t side;

  SqlToken at(size_t place) const { return place < tokens.size() ? tokens[place] : SqlToken{}; }
  SqlToken ahead(ptrdiff_t steps = 0) const { return at(index + steps * side); }
  void advance(ptrdiff_t steps = 1) { index += steps * side; }
  bool opens() const { return ahead().is(side > 0 ? "(" : ")"); }

  /// Whether the cursor is on a part of `->` or `->>`.
  bool isOnArrow() const {
    auto startsArrow = [&](size_t place) { return at(place).is("-") && at(place + 1).is(">"); };
    return startsArrow(index) || startsArrow(index - 1) ||
           (startsArrow(index - 2) && ahead().is(">"));
  }

  bool calculates() const { return ahead().isOneOf({"+", "-", "*", "/", "%"}) && !isOnArrow(); }

  /// Moves past the parentheses that it is on. Gives whether their own level calculates, and
  /// has no CASE.
  bool skipParentheses() {
    bool found = false;
    bool chooses = false;
    ptrdiff_t depth = 0;
    for (; index < tokens.size(); advance()) {
      depth += opens() ? 1 : (ahead().isOneOf({"(", ")"}) ? -1 : 0);
      if (depth == 0)
        break;
      found |= depth == 1 && calculates();
      chooses |= depth == 1 && ahead().is("case");
    }
    advance();
    return found && !chooses;
  }
};

bool isValue(const SqlToken &token) {
  return token.kind != SqlToken::Kind::Symbol &&
         !token.isOneOf(
             {"where", "having", "on", "and", "or", "not", "when", "then", "else", "select"});
}

Kind resultOf(const SqlToken &function, bool isOrdered) {
  if (function.isOneOf({"count", "sum", "total", "avg", "abs", "round", "length", "instr",
                        "julianday", "unixepoch"}))
    return Kind::Number;
  if (function.isOneOf({"date", "time", "datetime", "lower", "upper", "hex", "typeof"}))
    return Kind::Text;
  // These functions often give digits, which are compared by size as numbers.
  if (function.isOneOf(
          {"substr", "substring", "replace", "trim", "ltrim", "rtrim", "printf", "format"}))
    return isOrdered ? Kind::Unknown : Kind::Text;
  return function.is("cast") ? Kind::Other : Kind::Unknown;
}

/// Reads a call or a bracketed expression. `function` is the name, if that has been passed.
Kind readParentheses(Cursor &cursor, SqlToken function, bool isOrdered) {
  size_t start = cursor.index;
  bool calculates = cursor.skipParentheses();
  size_t opener = cursor.side > 0 ? start : cursor.index + 1;
  if (cursor.side < 0 && isValue(cursor.ahead())) {
    function = cursor.ahead();
    cursor.advance();
  }
  if (!function.text.empty())
    return resultOf(function, isOrdered);
  if (cursor.at(opener + 1).is("select"))
    return cursor.at(opener + 3).is("(") ? resultOf(cursor.at(opener + 2), isOrdered) : Kind::Other;
  return calculates ? Kind::Number : Kind::Unknown;
}

/// The expression that starts, or ends, at the cursor.
Operand readOperand(Cursor cursor, bool isOrdered) {
  Operand operand{Kind::Other, isOrdered};
  SqlToken first = cursor.ahead();
  if (cursor.side > 0 && cursor.ahead(1).is("(") && isValue(first)) {
    cursor.advance();
    operand.kind = readParentheses(cursor, first, isOrdered);
  } else if (cursor.opens()) {
    operand.kind = readParentheses(cursor, {}, isOrdered);
  } else if (isValue(first)) {
    for (; cursor.ahead(1).is("."); cursor.advance(2)) {
    }
    SqlToken name = cursor.side > 0 ? cursor.ahead() : first;
    cursor.advance();
    operand.kind = Kind::Column;
    operand.column = name.kind == SqlToken::Kind::Identifier ? name.content : name.text;
  }
  if (cursor.calculates())
    operand.kind = Kind::Number;
  else if (cursor.isOnArrow())
    operand.kind = Kind::Unknown;
  else if (cursor.ahead().is("|") && cursor.ahead(1).is("|"))
    operand.kind = Kind::Text;
  return operand;
}

/// For a parameter after `BETWEEN`, or in the list of `IN`.
Operand readBeforeKeyword(Cursor left) {
  if (left.ahead().is("and") && left.ahead(2).is("between"))
    left.advance(2);
  // Further into a list, the walk back would make the work quadratic.
  constexpr size_t mostMembers = 1000;
  for (size_t count = 0; count < mostMembers && left.ahead().is(",") && isValue(left.ahead(1));
       ++count)
    left.advance(2);
  bool isOrdered = left.ahead().is("between");
  if (left.ahead().is("(") && left.ahead(1).isOneOf({"min", "max"}))
    return {Kind::Column, true};
  if (!isOrdered && (!left.ahead().is("(") || !left.ahead(1).is("in")))
    return {};
  left.advance(isOrdered ? 1 : 2);
  left.advance(left.ahead().is("not") ? 1 : 0);
  Operand operand = readOperand(left, isOrdered);
  // SQLite converts nothing to the type of a list's members.
  if (!isOrdered && left.ahead().is(")")) {
    left.skipParentheses();
    operand.kind =
        left.ahead().is("strftime") && operand.kind == Kind::Unknown ? Kind::Text : operand.kind;
  }
  return operand;
}

} // namespace

Operand counterpartOf(ArrayRef<SqlToken> statement, size_t index) {
  std::array<Cursor, 2> sides{{{statement, index - 1, -1}, {statement, index + 1, 1}}};
  // `||` and `->` bind more tightly than any operator below.
  if (llvm::any_of(sides,
                   [](const Cursor &side) { return side.ahead().is("|") || side.isOnArrow(); }))
    return {};
  if (llvm::any_of(sides, [](const Cursor &side) { return side.calculates(); }))
    return {Kind::Number};
  for (Cursor cursor : sides) {
    std::string comparison;
    for (; cursor.ahead().isOneOf({"<", ">", "=", "!"}); cursor.advance())
      comparison += cursor.ahead().text;
    if (!comparison.empty())
      return readOperand(cursor,
                         StringRef(comparison).count('<') != StringRef(comparison).count('>'));
    if (cursor.side > 0 && cursor.ahead().is("between"))
      return readOperand({statement, index + 2, 1}, true);
  }
  return readBeforeKeyword(sides[0]);
}

} // namespace dialc
