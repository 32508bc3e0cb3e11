#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = SqlToken::Kind;

/// `?` or `$1`; empty for any other token. After an operand, `?` is an operator of PostgreSQL.
StringRef positionalParameter(const SqlToken &before, const SqlToken &token,
                              ArrayRef<SqlToken> rest) {
  if (token.is("$") && !rest.empty() && adjoin(token, rest[0]) && llvm::isDigit(rest[0].text[0]))
    return {token.text.begin(), rest[0].text.size() + 1};
  bool isOperand =
      token.kind != Kind::String && token.text == "?" &&
      before.isOneOf({"=", "<", ">", "<=", ">=", "<>", "!=", "(", ",", "select", "like", "limit"});
  return isOperand ? token.text : "";
}

} // namespace

void noteParameters(const SqlStatements &statements, CommandFacts &facts) {
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    // These have parameters of their own.
    if (tokens.front().is("prepare") || createsRoutine(tokens))
      return;
    size_t brackets = 0;
    for (size_t index = 1; index < tokens.size(); ++index) {
      const SqlToken &before = tokens[index - 1], &token = tokens[index];
      brackets += token.is("[") ? 1 : (token.is("]") ? -1 : 0);
      // `list[1:n]` is a slice, and `'key':value` a member.
      if (token.kind == Kind::Parameter && token.text.front() == ':') {
        if (brackets == 0 && before.kind != Kind::String)
          facts.parameters.push_back(
              {VariableUse::Kind::Read, token.content.str(), rangeIn(statements.text, token.text)});
      } else if (StringRef mark = positionalParameter(before, token, tokens.drop_front(index + 1));
                 !mark.empty()) {
        noteFailure(statements, mark, "is a parameter that nothing fills",
                    "write the value, or a {{reference}}", facts);
      }
    }
  });
}

} // namespace dialc
