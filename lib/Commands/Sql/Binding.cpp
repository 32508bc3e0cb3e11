#include "Commands/Sql/Binding.h"

#include "Basic/JsonWriter.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Sql.h"
#include "Commands/Sql/StatementWriter.h"

#include <map>

namespace dialc {
namespace {

using Tokens = ArrayRef<SqlToken>;

bool has(Tokens statement, StringRef word) {
  return llvm::any_of(statement, [&](const SqlToken &token) { return token.is(word); });
}

/// A host's connection cannot be locked down as dialc's own is, so the text is checked.
Error checkReach(Tokens statement, SqlDialect dialect) {
  const SqlToken &first = statement.front();
  if (dialect == SqlDialect::Postgres)
    return first.is("copy") && has(statement, "stdin") ? failure("a step has no input; use INSERT")
                                                       : Error::success();
  bool setsFolder = first.is("pragma") && llvm::any_of(statement, [](const SqlToken &token) {
                      return token.text.contains_insensitive("_store_directory");
                    });
  if (first.is("attach") || (first.is("vacuum") && has(statement, "into")) || setsFolder ||
      has(statement, "load_extension"))
    return failure("a step may open no other file");
  return Error::success();
}

/// The step's text with the statements in it rewritten.
Expected<BoundCommand> bindPortably(const SqlStep &step) {
  BoundCommand bound;
  StringRef text = step.text;
  const char *copied = text.begin();
  SqlStatements statements(text, likelyDialect(text), step.slots);
  StatementWriter writer(step, std::nullopt);
  statements.forEach([&](Tokens tokens) {
    bound.text.append(std::exchange(copied, tokens.back().text.end()), tokens.front().text.begin());
    bound.text += writer.write(tokens).text;
  });
  bound.text.append(copied, text.end());
  bound.values = std::move(writer.namedValues);
  return writer.problem.empty() ? Expected<BoundCommand>(std::move(bound))
                                : failure(writer.problem);
}

} // namespace

Expected<SqlStep> SqlStep::bind(StringRef text, ArrayRef<Slot> slots, std::vector<SqlValue> values,
                                Keys keys) {
  assert(slots.size() == values.size());
  CommandFacts facts = inspectSql(text, slots);
  if (Error error = refuseToBind(facts))
    return error;
  if (facts.failure)
    return failure(facts.failure->message);
  std::map<size_t, std::pair<Slot, SqlValue>> ordered;
  for (auto [slot, value] : llvm::zip(slots, values))
    ordered[slot.range.begin] = {slot, std::move(value)};
  for (const VariableUse &parameter : facts.parameters) {
    auto &[slot, value] = ordered[parameter.range.begin];
    slot.range = parameter.range;
    if (Error error = keys(parameter.name).moveInto(value.json))
      return error;
  }
  SqlStep step{.text = text.str()};
  for (auto &[offset, entry] : ordered) {
    auto &[slot, value] = entry;
    if (facts.destructive && isEmptyValue(value.json))
      return failure("the value of " + text.slice(slot.range.begin, slot.range.end) +
                     " is empty, and the step is destructive");
    step.slots.push_back(slot);
    step.values.push_back(std::move(value));
  }
  if (Error error = bindPortably(step).moveInto(step.portable))
    return error;
  return step;
}

Expected<std::vector<SqlStatement>> SqlStep::statementsFor(SqlDialect dialect) const {
  std::vector<SqlStatement> statements;
  StatementWriter writer(*this, dialect);
  splitSql(text, dialect, slots, [&](Tokens tokens) {
    if (Error error = checkReach(tokens, dialect))
      writer.problem = llvm::toString(std::move(error));
    statements.push_back(writer.write(tokens));
  });
  if (!writer.problem.empty())
    return failure(writer.problem);
  return statements;
}

void SqlStep::writeStatements(JsonWriter &json, SqlDialect dialect) const {
  Expected<std::vector<SqlStatement>> statements = statementsFor(dialect);
  if (!statements)
    return json.string(llvm::toString(statements.takeError()));
  json.array([&] {
    for (const SqlStatement &statement : *statements)
      json.object([&] {
        json.key("text").string(statement.text);
        json.key("parameters").strings(statement.parameters);
        json.key("counts").boolean(statement.changesRows);
        // The statements before one that fails have happened, so its message must say which it is.
        size_t number = &statement - statements->data() + 1;
        json.key("label").string(
            statements->size() == 1 ? "" : "statement " + std::to_string(number) + ": ");
      });
  });
}

} // namespace dialc
