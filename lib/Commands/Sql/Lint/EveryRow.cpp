#include "Commands/Sql/Lint/Faults.h"
#include "Commands/Sql/Statements.h"

namespace dialc {

void noteEveryRow(const SqlStatements &statements, CommandFacts &facts) {
  forEachSqlStatement(statements, [&](ArrayRef<StringRef> words) {
    auto isWhere = [](StringRef word) { return word.equals_insensitive("where"); };
    // A WHERE that is always true is left out of the words, but its condition is not.
    bool saysSo = llvm::any_of(words, [&](const StringRef &word) {
      StringRef before = statements.text.take_front(rangeIn(statements.text, word).begin);
      return word.equals_insensitive("true") && endsWithAnyCase(before.rtrim(), "where");
    });
    if (!facts.everyRow && !saysSo && llvm::none_of(words, isWhere) &&
        SqlToken{SqlToken::Kind::Word, words.front()}.isOneOf({"update", "delete"}))
      facts.everyRow = {rangeIn(statements.text, words.front()),
                        "this " + words.front().upper() + " changes every row of its table",
                        "add a WHERE; if every row is meant, write WHERE true"};
  });
}

} // namespace dialc
