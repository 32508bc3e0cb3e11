// A SQL statement or an HTTP request stands in a shell step.
#include "Basic/Text.h"
#include "Commands/Forms.h"
#include "Commands/Shell/Lint/Mistakes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

/// The env whose statement starts with these two words, if they start no shell command.
StringRef envOfStatement(StringRef first, StringRef second, StringRef line) {
  if (matchesPattern("GET|POST|PUT|PATCH|DELETE", first) && startsWith(second, "http"))
    return "http";
  if (matchesPattern("SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|TRUNCATE|GRANT|REVOKE|VACUUM|"
                     "EXPLAIN|PRAGMA|WITH|BEGIN|COMMIT",
                     first))
    return "sql";
  bool isSql = (first == "insert" && second == "into") || (first == "delete" && second == "from") ||
               (matchesPattern("create|drop|alter|truncate", first) &&
                matchesPattern("table|database|index|view|schema", second)) ||
               (first == "update" && line.contains_insensitive(" set ")) ||
               (first == "select" && line.contains_insensitive(" from "));
  return isSql ? "sql" : "";
}

} // namespace

std::optional<Finding> findForeignStatement(const ShellScript &script, const ShellNode &node) {
  // bash reads `select * from a` as the start of a loop.
  if (node.is(ShellKind::For) && !script.fault)
    return std::nullopt;
  size_t at = node.range.begin;
  static constexpr ByteSet initials("ABCDEGIPRSTUVWacdistu");
  StringRef line = script.text.substr(at, 200);
  if (line.empty() || !initials.has(line.front()))
    return std::nullopt;
  StringRef first = line.take_while(llvm::isAlpha);
  StringRef rest = line.drop_front(first.size());
  if (first.size() < 3 || (!rest.empty() && !isBlank(rest.front()) && rest.front() != ';'))
    return std::nullopt;
  if (first.front() >= 'a' && !llvm::StringSwitch<bool>(first)
                                   .Cases("insert", "delete", "create", "drop", "alter", "truncate",
                                          "update", "select", true)
                                   .Default(false))
    return std::nullopt;
  StringRef second = rest.ltrim(' ').take_until(isBlank);
  StringRef env = envOfStatement(first, second, line.take_until(isLineEnd));
  if (env.empty())
    return std::nullopt;
  return Finding{{at, at + first.size()},
                 std::string(env == "sql" ? "this is a SQL statement" : "this is an HTTP request") +
                     ", and the step runs a shell",
                 ("give the step env=\"" + env + "\"").str()};
}

} // namespace dialc
