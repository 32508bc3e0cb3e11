// A loop's only item is a reference, which is one word whatever it holds.
#include "Basic/Text.h"
#include "Commands/Shell/Lint/Mistakes.h"

namespace dialc {

std::optional<Finding> findLoopOverText(const ShellScript &script, const ShellNode &node) {
  const ShellNode *item = node.first ? node.first->next : nullptr;
  if (!item || !item->is(ShellKind::Word) || !item->first || item->first != item->last ||
      !item->first->is(ShellKind::Slot) || !item->next || !item->next->is(ShellKind::List))
    return std::nullopt;
  Range range = script.slots[item->first->slot].range;
  std::string value = script.text.slice(range.begin, range.end).str();
  return Finding{range, quote(value) + " is one text, so this loop would run once",
                 "for its words, write items=" + value +
                     "; for item in $items; for its lines, write "
                     "while IFS= read -r line; do …; done <<< " +
                     value};
}

} // namespace dialc
