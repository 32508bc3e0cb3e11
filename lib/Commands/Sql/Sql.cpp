#include "Commands/Sql/Sql.h"

#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Lint/Faults.h"
#include "Commands/Sql/Slots.h"

namespace dialc {

void noteFailure(const SqlStatements &statements, StringRef part, StringRef why, StringRef help,
                 CommandFacts &facts) {
  if (!facts.failure)
    facts.failure = {rangeIn(statements.text, part),
                     quote(part) + " " + why.str() + ", so the step fails", help.str()};
}

CommandFacts inspectSql(StringRef text, ArrayRef<Slot> slots) {
  CommandFacts facts;
  SqlStatements statements(text, likelyDialect(text), slots);
  if (startsWith(text, "```")) {
    facts.faults.push_back({{0, 3}, "a Markdown fence is no SQL", "remove the fence's two lines"});
  } else if (std::optional<Finding> fault = findImbalance(statements)) {
    facts.faults.push_back(std::move(*fault));
  } else {
    for (auto note : {noteClientCommands, notePlaceholders, noteNullComparisons, noteParameters,
                      noteOpenTransaction, noteMixedConditions})
      note(statements, facts);
    if (facts.faults.empty() && !slots.empty())
      statements.forEach(
          [&](ArrayRef<SqlToken> tokens) { noteUnsafeSqlSlots(text, slots, tokens, facts); });
  }
  reportContextVariables(text, facts);
  if (std::optional<StringRef> found = findDestructiveSql(statements)) {
    facts.destructive = rangeIn(text, *found);
    noteEveryRow(statements, facts);
  }
  return facts;
}

} // namespace dialc
