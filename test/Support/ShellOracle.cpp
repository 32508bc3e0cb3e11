#include "Commands/Shell/Parse/Tree.h"
#include "Support/Bash.h"
#include "Support/Oracles.h"

namespace dialc {

std::string judgeShell(StringRef text) {
  std::vector<Slot> slots = markedSlots(text);
  CommandFacts facts = inspectCommand(Env::Shell, text, slots);
  std::vector<Range> ranges = {facts.destructive.value_or(Range())};
  for (const Finding &finding : llvm::concat<Finding>(facts.faults, facts.unsafeSlots))
    ranges.push_back(finding.range);
  for (const VariableUse &use : facts.variables)
    ranges.push_back(use.range);
  for (const PathUse &use : facts.paths)
    ranges.push_back(use.range);
  if (llvm::any_of(ranges,
                   [&](Range range) { return range.begin > range.end || range.end > text.size(); }))
    return "a range is not in the text";

  Expected<BoundCommand> bound =
      bindCommand(Env::Shell, text, slots, std::vector<std::string>(slots.size(), "7"));
  if (!bound) {
    llvm::consumeError(bound.takeError());
    return "";
  }
  if (!facts.faults.empty() || !facts.unsafeSlots.empty())
    return "a refused script was bound";
  ShellScript guarded(bound->text);
  if (guarded.fault && !guarded.fault->message.contains(" nest"))
    return "the guards broke the script: " + guarded.fault->message + "\n" + bound->text;
  return slots.empty() && StringRef(bound->text).count('\n') != text.count('\n')
             ? "a line has moved"
             : "";
}

} // namespace dialc
