#include "Commands/Sql/Uses.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Role = SqlUse::Role;
using Operand = SqlUse::Operand;

bool calculates(const SqlToken &token) { return token.isOneOf({"+", "-", "*", "/", "%"}); }
bool orders(const SqlToken &token) { return token.isOneOf({"<", ">", "<=", ">="}); }
bool equates(const SqlToken &token) { return token.isOneOf({"=", "==", "<>", "!="}); }
bool startsPattern(const SqlToken &token) {
  return token.isOneOf({"like", "ilike", "glob", "regexp", "similar", "~"});
}

Operand resultOf(const SqlToken &function) {
  if (function.isOneOf({"count", "sum", "total", "avg", "abs", "round", "length", "instr",
                        "julianday", "unixepoch"}))
    return Operand::Number;
  return function.isOneOf({"lower", "upper", "hex", "typeof", "substr", "substring", "replace",
                           "trim", "ltrim", "rtrim", "printf", "format", "date", "time",
                           "datetime"})
             ? Operand::Text
             : Operand::Unknown;
}

/// `strftime('%Y-%m', …)` and `CAST(… AS TEXT)`, whose arguments say that they give no number.
bool spellsText(ArrayRef<SqlToken> call) {
  if (call.size() < 4)
    return false;
  return call[0].is("strftime") ? call[2].content.find_first_of("-/: FTR") != npos
                                : call[0].is("cast") && call[call.size() - 2].is("text");
}

} // namespace

SqlUses::SqlUses(ArrayRef<SqlToken> statement) : tokens(statement), places(statement.size()) {
  struct Level {
    Place outer, current;
    size_t between = npos;
  };
  SmallVector<Level, 8> levels(1);
  for (size_t index = 0; index < tokens.size(); ++index) {
    const SqlToken &token = tokens[index];
    if (token.is(")") && levels.size() > 1) {
      size_t opener = levels.pop_back_val().outer.opener;
      places[index].partner = opener;
      places[opener].partner = index;
    }
    Level &level = levels.back();
    if (token.is("and") && level.between != npos)
      places[index].partner = std::exchange(level.between, npos);
    else if (token.isOneOf({"and", "or", "where", "then", "else", "end", "returning", ","}))
      level.current = level.outer;
    level.between = token.is("between") ? index : level.between;
    level.current.isNegated |= token.isOneOf({"not", "<>", "!=", "except"}) ||
                               (token.is("distinct") && at(index - 1).is("is"));
    level.current.isPattern |= startsPattern(token);
    places[index] = {places[index].partner, level.current.opener, level.current.isNegated,
                     level.current.isPattern};
    if (token.is("(")) {
      Place inner{npos, index, level.current.isNegated, level.current.isPattern};
      levels.push_back({inner, inner});
    }
    changesRows |=
        token.isOneOf({"update", "delete"}) && !at(index - 1).isOneOf({"for", "on", "key"});
  }
}

bool SqlUses::leadsExpression(size_t index) const {
  SqlToken token = at(index);
  return token.kind == Kind::Symbol || startsPattern(token) ||
         token.isOneOf({"select", "distinct", "where", "having", "on",        "and",     "or",
                        "not",    "case",     "when",  "then",   "else",      "between", "in",
                        "is",     "from",     "limit", "offset", "returning", "values"});
}

SqlUse SqlUses::of(size_t index) const {
  std::optional<SqlUse> use = useOfSpan(index, index);
  // Brackets, and a function that gives one of its arguments, are looked through.
  size_t opener = places[index].opener;
  if (!use && opener != npos && at(index - 1).isOneOf({"(", ","}) && !at(opener - 1).is("in")) {
    bool isChoice = at(opener - 1).isOneOf({"coalesce", "ifnull", "nullif"});
    if (isChoice || (leadsExpression(opener - 1) && places[opener].partner == opener + 2))
      use = useOfSpan(opener - (isChoice ? 1 : 0), places[opener].partner);
  }
  SqlUse result = use ? *use : useInBrackets(index);
  result.isExclusion =
      changesRows && (places[index].isNegated || at(index + 1).isOneOf({"<>", "!="}));
  result.isChangePattern = changesRows && places[index].isPattern;
  return result;
}

/// The operators are tried in the order in which they bind.
std::optional<SqlUse> SqlUses::useOfSpan(size_t first, size_t last) const {
  SqlToken before = at(first - 1), after = at(last + 1);
  if (before.isOneOf({"->", "->>"}))
    return SqlUse{Role::Alone};
  if (after.isOneOf({"::", "||", "->", "->>"}) ||
      before.isOneOf({"||", "interval", "date", "time", "timestamp", "timestamptz", "password"}))
    return SqlUse{Role::Text};
  if (calculates(before) || calculates(after) || before.isOneOf({"limit", "offset"}))
    return SqlUse{Role::Calculated, Operand::Number};
  if (orders(before))
    return SqlUse{Role::Ordered, operandBefore(first - 1)};
  if (orders(after) || after.is("between"))
    return SqlUse{Role::Ordered, operandAfter(last + 1)};
  if (size_t between = before.is("and") ? places[first - 1].partner : first - 1;
      at(between).is("between"))
    return SqlUse{Role::Ordered, operandBefore(between)};
  if (startsPattern(before) || startsPattern(after))
    return SqlUse{Role::Text};
  if (equates(before) || before.is("is") || (before.is("from") && at(first - 2).is("distinct")))
    return SqlUse{Role::Equal, operandBefore(first - 1)};
  if (equates(after))
    return SqlUse{Role::Equal, operandAfter(last + 1)};
  if (after.is("in") || (after.is("not") && at(last + 2).is("in")))
    return SqlUse{Role::Argument};
  return after.is("is") ? std::optional(SqlUse{Role::AnyArgument}) : std::nullopt;
}

SqlUse SqlUses::useInBrackets(size_t index) const {
  size_t opener = places[index].opener;
  if (opener == npos || at(opener + 1).isOneOf({"select", "with"}) ||
      at(index - 1).isOneOf({"then", "else"}))
    return {Role::Alone};
  SqlToken function = at(opener - 1);
  bool isWhole = at(index - 1).isOneOf({"(", ","}) && at(index + 1).isOneOf({")", ","});
  if (function.is("in") && isWhole)
    return {Role::Member, operandBefore(opener - 1)};
  if (function.isOneOf({"min", "max", "least", "greatest", "generate_series"}) && isWhole)
    return {Role::Ordered};
  if (function.is("substring") && index > opener + 1)
    return {Role::Alone};
  bool takesAny = function.isOneOf({"concat", "concat_ws", "format", "to_json", "to_jsonb", "row",
                                    "count", "pg_typeof"}) ||
                  function.text.contains_insensitive("_build_");
  return {takesAny && isWhole ? Role::AnyArgument : Role::Argument};
}

Operand SqlUses::operandBefore(size_t end) const {
  size_t last = end - (at(end - 1).is("not") ? 2 : 1);
  size_t first = at(last).is(")") ? places[last].partner : last;
  if (first != last && !leadsExpression(first - 1))
    --first;
  while (first < tokens.size() && at(first - 1).is("."))
    first -= 2;
  return operandOf(first, last);
}

Operand SqlUses::operandAfter(size_t start) const {
  size_t last = start + 1;
  while (at(last + 1).is("."))
    last += 2;
  last += at(last).kind == Kind::Word && at(last + 1).is("(") ? 1 : 0;
  return operandOf(start + 1, at(last).is("(") ? places[last].partner : last);
}

Operand SqlUses::operandOf(size_t first, size_t last) const {
  if (first >= tokens.size() || last >= tokens.size())
    return Operand::Unknown;
  // Of the two neighbours, one is the comparison.
  for (const SqlToken &next : {at(first - 1), at(last + 1)}) {
    if (calculates(next))
      return Operand::Number;
    if (next.isOneOf({"||", "->", "->>"}))
      return next.is("||") ? Operand::Text : Operand::Unknown;
  }
  const SqlToken &token = tokens[first];
  if (token.is("(")) {
    size_t inner = first + (at(first + 1).is("select") ? 1 : 0);
    Operand found = at(inner + 1).is("(") ? Operand::Unknown : operandAfter(inner);
    return found == Operand::Column ? Operand::Unknown : found;
  }
  if (tokens[last].is(")"))
    return spellsText(tokens.slice(first, last - first + 1)) ? Operand::Text : resultOf(token);
  if (token.kind == Kind::String || llvm::isDigit(token.text.front()))
    return token.kind == Kind::String ? Operand::Text : Operand::Number;
  return token.kind == Kind::Slot || token.isOneOf({"case", "end"}) ? Operand::Unknown
                                                                    : Operand::Column;
}

} // namespace dialc
