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

bool readsVariable(const ShellNode &root, StringRef name) {
  return anyNode(root, [&](const ShellNode &node) {
    return node.is(ShellKind::Parameter) && node.text == name;
  });
}

bool isInApproximate(const ShellNode &node) {
  for (const ShellNode *outer = node.parent; outer; outer = outer->parent)
    if (outer->approximate)
      return true;
  return false;
}

StringRef functionAround(const ShellNode &node) {
  const ShellNode *function = node.enclosing(ShellKind::Function);
  return function ? function->text : "";
}

bool listsKeys(const ShellScript &script, const ShellNode &parameter) {
  StringRef written = script.written(parameter);
  return parameter.expansion == Expansion::Indirect &&
         (endsWith(written, "[@]}") || endsWith(written, "[*]}"));
}

bool givesAlternative(const ShellScript &script, const ShellNode &parameter) {
  if (parameter.expansion != Expansion::Default)
    return false;
  const ShellNode *operand = parameter.firstChild(ShellKind::Text);
  return operand && startsWith(script.text.substr(operand->range.begin, 2).ltrim(':'), "+");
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
  static constexpr ByteSet nameBytes(isIdentifierByte);
  return text.empty() || llvm::isDigit(text.front()) ? 0 : nameBytes.skip(text, 0);
}

} // namespace dialc
