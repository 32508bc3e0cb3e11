#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

void noteNullComparisons(const SqlStatements &statements, CommandFacts &facts) {
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    // Only in a condition does `=` compare: elsewhere it may assign, as after SET.
    SmallVector<bool, 8> inCondition = {false};
    for (size_t index = 0; index + 1 < tokens.size(); ++index) {
      const SqlToken &token = tokens[index], &next = tokens[index + 1];
      if (token.is("("))
        inCondition.push_back(inCondition.back());
      else if (token.is(")") && inCondition.size() > 1)
        inCondition.pop_back();
      else if (token.isOneOf({"where", "having", "when", "on", "check"}))
        inCondition.back() = true;
      else if (token.isOneOf({"set", "update", "then", ";"}))
        inCondition.back() = false;
      else if (next.is("null") && inCondition.back() && token.isOneOf({"=", "==", "<>", "!="}))
        facts.faults.push_back(
            {{rangeIn(statements.text, token.text).begin, rangeIn(statements.text, next.text).end},
             "'" + token.text.str() + " NULL' is true of no row",
             token.text.front() == '=' ? "write IS NULL" : "write IS NOT NULL"});
    }
  });
}

} // namespace dialc
