// An expression of GitHub's workflows stands where bash would expand it.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findWorkflowExpression(const ShellScript &script, const ShellNode &node) {
  size_t at = node.range.begin;
  if (!startsWith(script.text.substr(at), "${{"))
    return std::nullopt;
  return Finding{{at, at + 3},
                 "bash cannot expand '${{', and would stop here",
                 "if it is text, put it in single quotes or quote the heredoc's word, as in "
                 "<<'EOF'; a value is written {{ID}}"};
}

} // namespace dialc
