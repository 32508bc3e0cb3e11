// The oracles of the SQL, Python and HTTP readers.
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Http/Http.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Binding.h"
#include "Support/Oracles.h"

namespace dialc {
namespace {

/// If this shows in bound SQL or Python, a value was spliced.
constexpr StringRef awkwardValue = "';\"$(x) $SECRET\\";

/// Each slot is marked as a text, because `awkwardValue` is one.
std::vector<Slot> findSlots(StringRef text) {
  constexpr StringRef reference = "{{v}}";
  std::vector<Slot> slots;
  for (size_t at = text.find(reference); at != npos; at = text.find(reference, at + 1))
    slots.push_back({.range = {at, at + reference.size()}, .isText = true});
  return slots;
}

/// Holds check and bind to each other, and hands a bound command to `judge`.
std::string judgeStep(Env env, StringRef text,
                      function_ref<std::string(const BoundCommand &)> judge) {
  // The check of references reports `${{v}}`, and `inspectCommand` does not.
  if (findNonXml(text) != npos || text.contains("SECRET") || text.contains("dialc_") ||
      text.contains("${{"))
    return {};
  std::vector<Slot> slots = findSlots(text);
  CommandFacts facts = inspectCommand(env, text, slots);
  std::vector<Range> ranges = {facts.destructive.value_or(Range())};
  for (const auto *findings : {&facts.faults, &facts.unsafeSlots})
    for (const Finding &finding : *findings)
      ranges.push_back(finding.range);
  for (Range range : ranges)
    if (range.begin > range.end || range.end > text.size())
      return "a range lies outside the text";
  if (!facts.faults.empty() || !facts.unsafeSlots.empty())
    return {};
  std::vector<std::string> values(slots.size(), jsonString(awkwardValue));
  Expected<BoundCommand> bound = bindCommand(env, text, slots, values);
  if (!bound) {
    // A value that stands for a whole URL can be a wrong one.
    std::string problem = llvm::toString(bound.takeError());
    return startsWith(problem, "a value makes") ? "" : "check passes, and bind says: " + problem;
  }
  return bound->text.contains(awkwardValue) ? "a value was spliced" : judge(*bound);
}

} // namespace

std::string judgeSqlStep(StringRef text) {
  return judgeStep(Env::Sql, text, [&](const BoundCommand &) -> std::string {
    std::vector<Slot> slots = findSlots(text);
    SqlStep step;
    // A step may refuse the value, as where it needs a number.
    if (llvm::errorToBool(
            SqlStep::bind(text, slots,
                          std::vector(slots.size(), SqlValue{jsonString(awkwardValue)}),
                          [](StringRef) { return std::string("1"); })
                .moveInto(step)))
      return {};
    std::string fault;
    for (SqlDialect dialect : {SqlDialect::Sqlite, SqlDialect::Postgres}) {
      std::vector<SqlStatement> statements;
      llvm::consumeError(step.statementsFor(dialect).moveInto(statements));
      for (const SqlStatement &statement : statements)
        splitSql(statement.text, dialect, {}, [&](ArrayRef<SqlToken> tokens) {
          for (const SqlToken &token : tokens)
            if (token.text.contains("SECRET") && token.kind != SqlToken::Kind::String &&
                token.kind != SqlToken::Kind::Identifier)
              fault = "a value is code in: " + statement.text;
        });
    }
    return fault;
  });
}

std::string judgePythonStep(StringRef text) {
  return judgeStep(Env::Python, text, [&](const BoundCommand &bound) {
    return StringRef(bound.text).count('\n') == text.count('\n') ? "" : "the lines have moved";
  });
}

std::string judgeHttpStep(StringRef text) {
  return judgeStep(Env::Http, text, [](const BoundCommand &bound) -> std::string {
    bool readSecret = false;
    Expected<HttpRequest> request = buildHttpRequest(bound, [&](StringRef name) {
      readSecret |= name == "SECRET";
      return std::string("filled");
    });
    if (!request)
      return "the request cannot be built: " + llvm::toString(request.takeError());
    if (!startsWithAnyCase(request->url, "http") || !fitsInHeader(request->url))
      return "a dangerous URL: " + request->url;
    for (const HttpHeader &header : request->headers)
      if (!isHeaderLine(header.name + ": " + header.value))
        return "a dangerous header: " + header.name;
    return readSecret ? "a value named a variable" : "";
  });
}

} // namespace dialc
