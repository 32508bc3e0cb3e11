// Python stands in a shell step.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findPythonCode(const ShellScript &script, const ShellNode &node) {
  size_t at = node.range.begin;
  StringRef text = script.text.substr(at, 200);
  // `import` is a program too, so this tells only of a script that does not parse.
  if (!script.fault || !(startsWith(text, "import ") || startsWith(text, "print(") ||
                         (startsWith(text, "from ") && text.contains(" import "))))
    return std::nullopt;
  return Finding{{at, at + shellNameSize(text)},
                 "this is Python, and the step runs a shell",
                 R"(give the step env="python")"};
}

} // namespace dialc
