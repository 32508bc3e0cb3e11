#include "Commands/Shell/Parse/Tree.h"

#include "Commands/Shell/Parse/Parser.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {

const ShellNode *ShellNode::firstChild(ShellKind wanted) const {
  const ShellNode *child = first;
  while (child && !child->is(wanted))
    child = child->next;
  return child;
}

const ShellNode *ShellNode::enclosing(ShellKind wanted) const {
  const ShellNode *ancestor = parent;
  while (ancestor && !ancestor->is(wanted))
    ancestor = ancestor->parent;
  return ancestor;
}

ShellScript::ShellScript(StringRef text, ArrayRef<Slot> slots) : text(text), slots(slots) {
  list = ShellParser(*this).parseScript();
}

StringRef ShellScript::unquoted(const ShellNode &word) const {
  bool assigns = word.is(ShellKind::Assignment);
  if (!assigns && word.first && word.first == word.last && word.first->is(ShellKind::Text))
    return word.first->text;
  llvm::SmallString<128> value;
  if (assigns)
    value.append({word.text, "="});
  for (const ShellNode &part : word.children()) {
    // Expansions nest, so to copy long ones would multiply the work by the depth.
    constexpr size_t maxExpansionSize = 64;
    if (part.is(ShellKind::Text))
      value += part.text;
    else
      value +=
          part.is(ShellKind::Slot) || part.range.size() <= maxExpansionSize ? written(part) : "$_";
  }
  return keep(value);
}

StringRef ShellScript::keep(StringRef part) const {
  char *copy = static_cast<char *>(arena.allocate(part.size(), 1));
  llvm::copy(part, copy);
  return {copy, part.size()};
}

bool isLiteral(const ShellNode &word) {
  return llvm::all_of(word.children(),
                      [](const ShellNode &part) { return part.is(ShellKind::Text); });
}

StringRef slotPrefix(const ShellScript &script, const ShellNode &slot) {
  StringRef prefix = script.text.slice(slot.range.begin, script.slots[slot.slot].range.begin);
  return prefix == "\\" && slot.quoting == Quotes::None ? "" : prefix;
}

size_t shellNameSize(StringRef text) {
  static constexpr ByteSet nameBytes([](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
  return text.empty() || llvm::isDigit(text.front()) ? 0 : nameBytes.skip(text, 0);
}

} // namespace dialc
