#include "Commands/Sql/Conditions.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;
using Tokens = ArrayRef<SqlToken>;

/// Bounds the work, and the nesting.
constexpr size_t maxConditionTokens = 128;

/// The tokens before the first of `ends` that is outside any parentheses, or before a `)` too many.
Tokens takeUntil(Tokens tokens, std::initializer_list<StringRef> ends) {
  size_t depth = 0;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const SqlToken &token = tokens[index];
    if (depth == 0 && (token.is(")") || token.isOneOf(ends)))
      return tokens.take_front(index);
    depth += token.is("(") ? 1 : 0;
    depth -= token.is(")") ? 1 : 0;
  }
  return tokens;
}

std::optional<uint64_t> constantOf(Tokens operand) {
  if (operand.size() != 1)
    return std::nullopt;
  if (operand[0].isOneOf({"true", "false"}))
    return operand[0].is("true") ? 1 : 0;
  uint64_t number = 0;
  return operand[0].text.getAsInteger(10, number) ? std::nullopt : std::optional(number);
}

/// The same column or literal twice. Two calls or two `?` may differ.
bool areSame(Tokens left, Tokens right) {
  auto isSame = [](const SqlToken &a, const SqlToken &b) {
    if (a.kind == Kind::Word || a.is("."))
      return b.is(a.text) && !a.is("null");
    return (a.kind == Kind::String || a.kind == Kind::Identifier) && a.text == b.text;
  };
  return !left.empty() && std::ranges::equal(left, right, isSame);
}

bool comparisonHolds(Tokens tokens) {
  Tokens left =
      takeUntil(tokens, {"=", "==", "<", ">", "<=", ">=", "<>", "!=", "is", "like", "ilike"});
  Tokens right = tokens.drop_front(left.size());
  StringRef symbol;
  if (!right.empty() && !right[0].isOneOf({"like", "ilike"})) {
    symbol = right[0].is("is") ? "=" : right[0].text;
    right = right.drop_front();
  }
  if (symbol.empty())
    return right.size() == 2 && right[1].text == "'%'" && !left.empty() && !left.back().is("not");
  auto allows = [&](char relation) {
    return symbol == "!=" ? relation != '=' : symbol.contains(relation);
  };
  std::optional<uint64_t> a = constantOf(left);
  std::optional<uint64_t> b = constantOf(right);
  if (a && b && *a != *b)
    return allows(*a < *b ? '<' : '>');
  return ((a && b) || areSame(left, right)) && allows('=');
}

bool isTautology(Tokens tokens) {
  if (Tokens first = takeUntil(tokens, {"or"}); first.size() < tokens.size())
    return isTautology(first) || isTautology(tokens.drop_front(first.size() + 1));
  if (Tokens first = takeUntil(tokens, {"and"}); first.size() < tokens.size())
    return isTautology(first) && isTautology(tokens.drop_front(first.size() + 1));
  if (tokens.empty())
    return false;
  if (tokens[0].is("not"))
    return constantOf(tokens.drop_front()) == 0U;
  if (Tokens inner = takeUntil(tokens.drop_front(), {});
      tokens[0].is("(") && inner.size() + 2 == tokens.size())
    return isTautology(inner);
  return constantOf(tokens).value_or(0) != 0 || comparisonHolds(tokens);
}

} // namespace

bool startsWithTautology(Tokens tokens) {
  Tokens condition =
      takeUntil(tokens.take_front(maxConditionTokens), {";", "returning", "order", "limit"});
  return condition.size() < maxConditionTokens && isTautology(condition);
}

} // namespace dialc
