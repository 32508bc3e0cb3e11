// bash would take `<name>`, `<a few words>` or `</name>` for two redirections.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

std::optional<Finding> findTag(const ShellScript &script, const ShellNode &node) {
  StringRef text = script.text;
  size_t at = node.range.begin;
  if (node.text != "<" || text[at] != '<')
    return std::nullopt;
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

} // namespace dialc
