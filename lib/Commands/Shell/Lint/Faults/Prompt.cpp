// A line was copied from a terminal, with its prompt.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findPrompt(const ShellScript &script, const ShellNode &node) {
  size_t at = node.range.begin;
  if (!startsWith(script.text.substr(at), "$ "))
    return std::nullopt;
  return Finding{{at, at + 1}, "'$' is a prompt, and no command", "remove it"};
}

} // namespace dialc
