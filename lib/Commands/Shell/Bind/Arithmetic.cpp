// bash runs the commands in any subscript that arithmetic meets, even one that came from a
// variable.
#include "Commands/Shell/Bind/Judgement.h"
#include "Commands/Shell/Lint/Variables.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef role = "evaluated as arithmetic, which can run commands";
constexpr StringRef help =
    R"(ask with response-type="number"; or compare with [ {{name}} -gt 1 ]; or assign it first, )"
    "as in n={{name}}, and then the step fails unless it is a number";
constexpr StringRef inArithmetic = "is used in arithmetic";

/// Whether the node is the subscript of an associative array.
bool isKey(const Judgement &judgement, const ShellNode &node) {
  const ShellNode *owner = node.parent;
  if (!node.is(ShellKind::Arithmetic) || owner->first != &node)
    return false;
  if (owner->is(ShellKind::Word) && owner->parent->is(ShellKind::Array))
    owner = owner->parent->parent;
  size_t bracket = node.range.begin - (owner->is(ShellKind::Parameter) ? 1 : 0);
  return judgement.script.text[bracket] == '[' &&
         (owner->is(ShellKind::Parameter) || owner->is(ShellKind::Assignment)) &&
         judgement.definitions.isAssociative(owner->text);
}

/// The offset after the subscript that starts at `at`; or `at`, if none starts and ends in `text`.
size_t skipSubscript(StringRef text, size_t at) {
  constexpr size_t maxSize = 1024;
  size_t depth = 0;
  for (size_t end = at; end < std::min(text.size(), at + maxSize) && text[at] == '['; ++end) {
    depth += text[end] == '[' ? 1 : 0;
    if (text[end] == ']' && --depth == 0)
      return end + 1;
  }
  return at;
}

class ArithmeticJudge {
public:
  ArithmeticJudge(Judgement &judgement, const ShellNode &expression)
      : judgement(judgement), expression(expression),
        text(judgement.script.text.take_front(expression.range.end)) {}

  void judge() {
    forEachArithmeticName(expression, [&](StringRef name, Range, bool isSet) {
      if (isSet)
        changed.insert(name);
    });
    const ShellNode *previous = nullptr;
    for (const ShellNode &part : expression.children()) {
      if (part.is(ShellKind::Text))
        forEachArithmeticName(part, [&](StringRef name, Range range, bool isSet) {
          judgeName(part, name, range, isSet);
        });
      else if (part.range.begin < keyEnd)
        judgement.demand(Need::Key, part, inArithmetic);
      else if (part.is(ShellKind::Array))
        judgement.refuse(nullptr, judgement.flow.of(part).all(), role, help);
      else
        judgePart(part, previous);
      previous = &part;
    }
  }

private:
  void judgeName(const ShellNode &part, StringRef name, Range range, bool isSet) {
    if (range.begin < keyEnd)
      return;
    size_t end = skipSubscript(text, range.end);
    // `let` and `[[` expand their words before they evaluate them, and so a key twice.
    if (judgement.definitions.isAssociative(name) && expression.is(ShellKind::Arithmetic))
      keyEnd = end;
    uint32_t values = judgement.flow.ofVariable(name).all();
    StringRef after = text.substr(end).ltrim(' ');
    if (values == 0 || (startsWith(after, "=") && !startsWith(after, "==")))
      return;
    bool isElement = text.substr(range.end, 1) == "[";
    isSet = isSet || startsWith(after, "++") || startsWith(after, "--") ||
            (after.substr(1, 1) == "=" && StringRef("+-*/%|&^").contains(after.front()));
    // A guard is expanded before anything is evaluated, so it must not read what may change first.
    bool isInLet = expression.parent->first->text == "let";
    isSet = isSet || (!isElement && (isInLet || changed.contains(name)));
    if (isElement && (isSet || end == range.end || !expression.is(ShellKind::Arithmetic)))
      judgement.refuse(nullptr, values, role, "copy the element to a plain variable first");
    else
      judgement.demands.push_back(
          {isSet ? Need::Counter : Need::Number, &part, inArithmetic, {}, {range.begin, end}});
  }

  void judgePart(const ShellNode &part, const ShellNode *previous) {
    if (part.is(ShellKind::Slot) && !judgement.script.slots[part.slot].isNumber)
      return judgement.refuse(&part, judgement.flow.of(part).all(), role, help);
    // The text may be only some digits of a number, as in `10#$n` or `${n}000`.
    auto continues = [](const ShellNode *other, bool atEnd) {
      if (!other || !other->is(ShellKind::Text))
        return other != nullptr;
      return !other->text.empty() && llvm::isAlnum(atEnd ? other->text.back() : other->text[0]);
    };
    StringRef before = previous && previous->is(ShellKind::Text) ? previous->text : "";
    if (endsWith(before, "#") || endsWith(before, "0x"))
      judgement.demand(Need::Only, part, inArithmetic, "0123456789abcdefABCDEF");
    else if (continues(previous, true) || continues(part.next, false))
      judgement.demand(Need::Only, part, inArithmetic, decimalDigits);
    else
      judgement.demand(Need::Number, part, inArithmetic);
  }

  Judgement &judgement;
  const ShellNode &expression;
  StringRef text;
  /// The variables that the expression sets.
  llvm::StringSet<> changed;
  /// Where the last key of an associative array ends.
  size_t keyEnd = 0;
};

} // namespace

void judgeArithmetic(Judgement &judgement, const ShellNode &expression) {
  if (isKey(judgement, expression))
    return;
  // `let n+=1` reads the variable by a name that is none of its parts.
  if (expression.is(ShellKind::Assignment) &&
      judgement.script.written(expression).substr(expression.text.size(), 2) == "+=")
    judgement.refuse(nullptr, judgement.flow.ofVariable(expression.text).all(), role,
                     "write ((NAME += …)), which fails unless the variable is a number");
  ArithmeticJudge(judgement, expression).judge();
}

} // namespace dialc
