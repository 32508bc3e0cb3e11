#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findMistake(const ShellScript &script, const ShellNode &node) {
  std::optional<Finding> found;
#define FAULT(nodeKind, name)                                                                      \
  if (node.is(ShellKind::nodeKind) && (found = find##name(script, node)))                          \
    return found;
#include "Commands/Shell/Lint/Faults.def"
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
