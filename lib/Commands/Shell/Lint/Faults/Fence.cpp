// A Markdown fence stands around the command, or in text that bash expands.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findFence(const ShellScript &script, const ShellNode &node) {
  size_t at = node.range.begin;
  if (!startsWith(script.text.substr(at), node.is(ShellKind::Simple) ? "~~~" : "```"))
    return std::nullopt;
  if (node.quoting != Quotes::None)
    return Finding{
        {at, at + 3},
        "bash would run what this Markdown fence holds as a command",
        "quote the heredoc's word, as in <<'EOF', or use single quotes; or write each backtick "
        "as \\`"};
  return Finding{{at, at + 3},
                 "a Markdown fence is no part of a command",
                 "remove both fence lines: the step's text is the command itself"};
}

} // namespace dialc
