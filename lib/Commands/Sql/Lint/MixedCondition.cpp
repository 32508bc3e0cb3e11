#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

void noteMixedConditions(const SqlStatements &statements, CommandFacts &facts) {
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    if (!tokens.front().isOneOf({"update", "delete"}))
      return;
    int depth = 0, conjunctions = 0;
    bool inCondition = false;
    StringRef alternative;
    for (const SqlToken &token : tokens) {
      depth += token.isOneOf({"(", "case"}) ? 1 : (token.isOneOf({")", "end"}) ? -1 : 0);
      inCondition |= depth == 0 && token.is("where");
      if (depth > 0 || !inCondition)
        continue;
      // A BETWEEN has an AND of its own.
      conjunctions += token.is("and") ? 1 : (token.is("between") ? -1 : 0);
      alternative = token.is("or") ? token.text : alternative;
    }
    if (conjunctions > 0 && !alternative.empty() && !facts.doubt)
      facts.doubt = {rangeIn(statements.text, alternative),
                     "AND binds more tightly than OR, so it limits only one side of this change",
                     "put brackets around the part that belongs together"};
  });
}

} // namespace dialc
