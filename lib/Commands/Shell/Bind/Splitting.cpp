// A variable that holds a value is never matched as a pattern, and is split only in a list.
#include "Commands/Shell/Bind/Judgement.h"
#include "Commands/Shell/Lint/Destructive.h"

namespace dialc {
namespace {

constexpr StringRef withoutQuotes = "has no quotes around it";

/// Whether the word is an item of a `for` or of an array.
bool isListItem(const ShellNode &word) {
  return word.parent->is(ShellKind::For) || word.parent->is(ShellKind::Array);
}

/// The right side of `=~` is meant as a regular expression.
bool isRegularExpression(const ShellScript &script, const ShellNode &word) {
  return word.parent->is(ShellKind::Test) &&
         endsWith(script.text.take_front(word.range.begin).rtrim(), "=~");
}

void judgeInWord(Judgement &judgement, const ShellNode &part, const ShellNode &word) {
  const ShellNode &owner = *word.parent;
  bool isAlone = word.first == word.last;
  if (part.is(ShellKind::Substitution)) {
    if (owner.is(ShellKind::Simple) || isListItem(word))
      judgement.demand(Need::Words, part, withoutQuotes);
    return;
  }
  if (isAlone && isListItem(word))
    return judgement.demand(Need::Words, part, withoutQuotes);
  if (isRegularExpression(judgement.script, word))
    return;
  // As in bash, an empty variable is no argument; but it must reach a destructive command's guard.
  constexpr size_t maxCommandSize = 4096;
  bool isOptional = isAlone && owner.is(ShellKind::Simple) && !part.first &&
                    part.expansion == Expansion::Value && part.text != "@" &&
                    owner.range.size() <= maxCommandSize &&
                    !isDestructive({judgement.script, owner});
  judgement.demand(isOptional ? Need::OptionalWord : Need::OneWord, part, withoutQuotes);
}

} // namespace

void judgeSplitting(Judgement &judgement, const ShellNode &part) {
  if (part.quoting != Quotes::None || !judgement.flow.of(part) || endsWith(part.text, "<(") ||
      endsWith(part.text, ">("))
    return;
  // In `${x:+--name "$x"}` the words are the script's own, and each is judged by itself.
  if (part.is(ShellKind::Parameter) && part.expansion == Expansion::Default &&
      (givesAlternative(judgement.script, part) || !judgement.flow.ofName(part)))
    return;
  const ShellNode &parent = *part.parent;
  if (parent.is(ShellKind::Word))
    judgeInWord(judgement, part, parent);
  else if (parent.is(ShellKind::Parameter) &&
           (parent.expansion == Expansion::Edit || parent.quoting == Quotes::None))
    judgement.demand(Need::OneWord, part, withoutQuotes);
}

} // namespace dialc
