#include "Basic/Text.h"
#include "Commands/Sql/Lint/Faults.h"

namespace dialc {

void notePlaceholders(const SqlStatements &statements, CommandFacts &facts) {
  statements.forEach([&](ArrayRef<SqlToken> tokens) {
    for (; tokens.size() > 3; tokens = tokens.drop_front()) {
      const SqlToken &before = tokens[0], &opener = tokens[1], &name = tokens[2];
      if (!opener.is("<") || name.kind != SqlToken::Kind::Word || !tokens[3].is(">") ||
          !adjoin(opener, name) || !adjoin(name, tokens[3]) ||
          (before.kind != SqlToken::Kind::Symbol && adjoin(before, opener)))
        continue;
      StringRef tag(opener.text.begin(), name.text.size() + 2);
      facts.faults.push_back({rangeIn(statements.text, tag),
                              quote(tag) + " is a placeholder, and no SQL",
                              "write the real name or value, or ask for it and use {{ID}}"});
    }
  });
}

} // namespace dialc
