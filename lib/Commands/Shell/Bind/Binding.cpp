// Turns each slot of a shell script into a variable, quoted so that its value stays one piece of
// data.
#include "Basic/Text.h"
#include "Commands/Shell/Bind/Slots.h"
#include "Commands/Shell/Shell.h"
#include "Commands/Shell/Strict/Guards.h"
#include "Commands/Slots.h"
#include "Commands/TextEdits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {
namespace {

/// Linux takes 128 KiB for one variable with its name, and by default 2 MiB for all of them and the
/// arguments, among which the values will stand again.
constexpr size_t maxValueBytes = (size_t{128} << 10) - 64;
constexpr size_t maxTotalBytes = size_t{768} << 10;

/// Why the value cannot be bound; empty if it can.
std::string whyUnbindable(StringRef value, const SlotDemands &demands) {
  if (value.contains('\0'))
    return "holds a NUL, which no shell variable can";
  if (value.size() > maxValueBytes)
    return "is longer than the 128 KiB that a shell variable can hold; pass it in a file";
  if (demands.notEmpty && value.empty())
    return "is empty, and is an argument of a destructive command";
  StringRef digits = trimBlanks(value);
  digits.consume_front("-");
  if (demands.number && !isDigits(digits))
    return "is used in arithmetic, and " + quote(value) + " is no whole number";
  if (auto [whole, fraction] = digits.split('.');
      demands.decimal && !isDigits((whole + fraction).str()))
    return "is used in a calculation, and " + quote(value) + " is no number";
  if (size_t at = value.find_first_of(demands.syntax); at != npos)
    return "holds " + quote(value.substr(at, 1)) + ", which would be syntax in " +
           demands.syntaxPlace.str();
  return {};
}

bool isInArithmetic(const ShellNode &slot) {
  const ShellNode *node = slot.parent;
  while (node->is(ShellKind::Parameter))
    node = node->parent;
  return node->is(ShellKind::Arithmetic);
}

std::string reference(const ShellScript &script, const ShellNode &slot, StringRef name) {
  StringRef prefix = slotPrefix(script, slot);
  std::string text = prefix.empty() ? "" : "\\" + prefix.str();
  std::string variable = "${" + name.str() + "}";
  switch (slot.quoting) {
  case Quotes::None:
    return text + (isInArithmetic(slot) ? variable : '"' + variable + '"');
  case Quotes::Single:
    return text + "'\"" + variable + "\"'";
  case Quotes::AnsiC:
    return text + "'\"" + variable + "\"$'";
  default:
    return text + variable;
  }
}

/// Makes a quoted heredoc one that expands, with all but its slots escaped.
void unquoteHeredoc(const ShellScript &script, const ShellNode &body, StringRef endWord,
                    TextEdits &edits) {
  edits.replace(body.parent->first->range, endWord);
  edits.replace(rangeIn(script.text, body.text), endWord);
  for (const ShellNode &part : body.children())
    if (part.is(ShellKind::Text))
      for (size_t at = part.range.begin; at < part.range.end; ++at)
        if (StringRef("\\$`").contains(script.text[at]))
          edits.insert(at, "\\");
}

/// A word that the text does not hold.
std::string freshEndWord(StringRef text) {
  constexpr StringRef stem = "DIALC_END";
  size_t longest = 0;
  for (size_t at = text.find(stem); at != npos; at = text.find(stem, at + 1))
    longest = std::max(longest, text.substr(at + stem.size()).take_while(llvm::isDigit).size());
  return stem.str() + std::string(longest + 1, '0');
}

Expected<BoundCommand> bindSlots(const ShellScript &script, ArrayRef<std::string> values) {
  SlotJudgement judgement = judgeSlots(script);
  BoundCommand bound;
  TextEdits edits;
  std::string fault;
  std::string endWord = freshEndWord(script.text);
  llvm::StringMap<size_t> indexOfValue;
  size_t total = 0;
  forEachNode(script.root(), [&](const ShellNode &node) {
    if (node.is(ShellKind::Heredoc) && node.quoting == Quotes::QuotedHeredoc &&
        node.firstChild(ShellKind::Slot))
      unquoteHeredoc(script, node, endWord, edits);
    if (!node.is(ShellKind::Slot) || !fault.empty())
      return;
    const std::string &json = values[node.slot];
    std::string value = valueText(json);
    auto [entry, isNew] = indexOfValue.try_emplace(json, bound.values.size());
    if (isNew) {
      bound.values.push_back({"DIALC_VALUE_" + llvm::utostr(bound.values.size() + 1), json});
      total += value.size() + bound.values.back().name.size();
    }
    fault = whyUnbindable(value, judgement.demands[node.slot]);
    if (fault.empty() && total > maxTotalBytes)
      fault = "makes the step's values longer than 768 KiB in all; pass it in a file";
    if (!fault.empty())
      fault = "the value of " + script.written(node).str() + " " + fault;
    edits.replace(node.range, reference(script, node, bound.values[entry->second].name));
  });
  if (!fault.empty())
    return failure(fault);
  bound.text = edits.applyTo(script.text);
  return bound;
}

} // namespace

Expected<BoundCommand> bindShell(StringRef text, ArrayRef<Slot> slots,
                                 ArrayRef<std::string> values) {
  assert(values.size() == slots.size() && "each slot has a value");
  if (Error error = refuseToBind(inspectShell(text, slots)))
    return error;
  Expected<BoundCommand> bound =
      slots.empty() ? BoundCommand{text.str()} : bindSlots(ShellScript(text, slots), values);
  if (!bound)
    return bound;
  ShellScript script(bound->text);
  if (script.fault)
    return failure("a value cannot be bound where it stands: " + script.fault->message);
  GuardedScript guarded = addGuards(script);
  bound->text = std::move(guarded.text);
  bound->handsOnDirectory = guarded.handsOnDirectory;
  return bound;
}

} // namespace dialc
