#include "Commands/Shell/Lint/Mistakes.h"

#include "Basic/Text.h"
#include "Commands/Forms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

Finding fence(size_t at, bool isQuoted) {
  if (isQuoted)
    return {{at, at + 3},
            "bash would run what this Markdown fence holds as a command",
            "quote the heredoc's word, as in <<'EOF', or use single quotes; or write each backtick "
            "as \\`"};
  return {{at, at + 3},
          "a Markdown fence is no part of a command",
          "remove both fence lines: the step's text is the command itself"};
}

/// `<name>`, `<a few words>` or `</name>`, which bash would take for two redirections.
std::optional<Finding> findTag(StringRef text, size_t at) {
  constexpr size_t maxSize = 64;
  StringRef rest = text.substr(at + 1, maxSize);
  static constexpr ByteSet marks("_-./:@ ");
  StringRef name = rest.take_while([](char c) { return llvm::isAlnum(c) || marks.has(c); });
  rest = text.substr(at + 1 + name.size());
  if (name.empty() || name.front() == ' ' || name.back() == ' ' || !rest.consume_front(">"))
    return std::nullopt;
  // `sort <in>out` and `sort <in 2>/dev/null` are what they seem.
  if ((!rest.empty() &&
       (llvm::isAlnum(rest.front()) || StringRef(">&$\"'").contains(rest.front()))) ||
      startsWith(rest, "/dev/") || endsWith(name.rtrim("0123456789"), " "))
    return std::nullopt;
  Range range(at, at + name.size() + 2);
  std::string tag = quote(text.slice(range.begin, range.end));
  if (name.front() == '/' && name.count('/') == 1)
    return Finding{range, "the end tag " + tag + " stands in the command",
                   "remove it; a step ends only with </step>"};
  return Finding{range, tag + " is a placeholder, which bash would read as a redirection",
                 "write the real value, or ask for it and use {{ID}}; if it is text, quote it"};
}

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

std::optional<Finding> findForeignStatement(const ShellScript &script, size_t at) {
  static constexpr ByteSet initials("$~ABCDEGIPRSTUVWacdistu");
  StringRef line = script.text.substr(at, 200);
  if (line.empty() || !initials.has(line.front()))
    return std::nullopt;
  if (startsWith(line, "~~~"))
    return fence(at, false);
  if (startsWith(line, "$ "))
    return Finding{{at, at + 1}, "'$' is a prompt, and no command", "remove it"};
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

/// `import` is a program too, so this tells only of a script that does not parse.
bool startsPython(StringRef text) {
  return startsWith(text, "import ") || startsWith(text, "print(") ||
         (startsWith(text, "from ") && text.take_front(200).contains(" import "));
}

} // namespace

std::optional<Finding> findMistake(const ShellScript &script, const ShellNode &node) {
  size_t at = node.range.begin;
  if (node.is(ShellKind::Substitution) && startsWith(script.text.substr(at), "```"))
    return fence(at, node.quoting != Quotes::None);
  if (node.is(ShellKind::Parameter) && startsWith(script.text.substr(at), "${{"))
    return Finding{{at, at + 3},
                   "bash cannot expand '${{', and would stop here",
                   "if it is text, put it in single quotes or quote the heredoc's word, as in "
                   "<<'EOF'; a value is written {{ID}}"};
  if (node.is(ShellKind::Redirect) && node.text == "<" && script.text[at] == '<')
    return findTag(script.text, at);
  if (node.is(ShellKind::Simple) && script.fault && startsPython(script.text.substr(at)))
    return Finding{{at, at + shellNameSize(script.text.substr(at))},
                   "this is Python, and the step runs a shell",
                   R"(give the step env="python")"};
  if (node.is(ShellKind::Simple) || (node.is(ShellKind::For) && script.fault))
    return findForeignStatement(script, at);
  return std::nullopt;
}

bool repeatsCause(ArrayRef<Finding> earlier, const Finding &mistake) {
  return llvm::any_of(earlier,
                      [&](const Finding &finding) { return finding.message == mistake.message; });
}

Finding explainFault(const ShellScript &script) {
  std::optional<Finding> found;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (!found)
      found = findMistake(script, node);
  });
  return found ? *found : *script.fault;
}

} // namespace dialc
