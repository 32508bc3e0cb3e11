#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

std::optional<Finding> findImbalance(const SqlStatements &statements) {
  std::optional<Finding> found;
  auto report = [&](StringRef part, const Twine &message, StringRef help) {
    if (!found)
      found = {rangeIn(statements.text, part), message.str(), help.str()};
  };
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    SmallVector<StringRef, 8> open;
    for (const SqlToken &token : tokens) {
      if (token.kind == SqlToken::Kind::Unclosed && startsWith(token.text, "/*"))
        report(token.text.take_front(2), "this SQL comment never ends", "close it with */");
      else if (token.kind == SqlToken::Kind::Unclosed)
        report(token.text.take_front(), "this SQL quote is never closed",
               "close it; within a string, write an apostrophe twice: 'it''s'");
      else if (token.isOneOf({"(", "["}))
        open.push_back(token.text);
      else if (token.isOneOf({")", "]"}) &&
               (open.empty() || open.pop_back_val() != (token.is(")") ? "(" : "[")))
        report(token.text, quote(token.text) + " closes nothing in this SQL",
               "remove it, or add the bracket that it closes");
    }
    if (!open.empty())
      report(open.back(), quote(open.back()) + " is never closed in this SQL",
             "add the closing bracket");
  });
  return found;
}

} // namespace dialc
