#include "Syntax/Mentions.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

Answer isMentioned(const TagScanner &scanner, Range tag) {
  static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> quotes[] = {
      {"\"", "\""}, {"'", "'"}, {"`", "`"}, {"(", ")"}, {"*", "*"}, {"“", "”"}, {"‘", "’"}};
  StringRef before = scanner.text().take_front(tag.begin);
  StringRef after = scanner.text().substr(tag.end);
  for (const auto &[opener, closer] : quotes)
    if (endsWith(before, opener))
      return scanner.awaits(tag.end) ? Answer::Unsettled : answerOf(startsWith(after, closer));

  if (!before.consume_back(" ") || before.empty() ||
      !(llvm::isAlnum(before.back()) || before.back() == ',' || !llvm::isASCII(before.back())))
    return Answer::No;
  if (scanner.awaits(tag.end + 1))
    return Answer::Unsettled;
  char second = after.size() > 1 ? after[1] : '\n';
  // A capital starts a new sentence, as an answer does after the reasoning.
  if (startsWith(after, " "))
    return answerOf(!isBlank(second) && second != '<' && (second < 'A' || second > 'Z'));
  return answerOf(!after.empty() && StringRef(".,;:!?)").contains(after[0]) &&
                  (isBlank(second) || second == '.' || second == '<'));
}

bool startsLineOrFollowsTag(StringRef text, size_t offset) {
  while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
    --offset;
  return offset == 0 || isLineEnd(text[offset - 1]) || text[offset - 1] == '>';
}

bool isMisspeltAct(const TagHead &head, StringRef text) {
  constexpr unsigned mostEdits = 2;
  if (!head || head.tag != Tag::Unknown || head.name.contains('.'))
    return false;
  if (head.isDial())
    return true;
  bool hasAttributes = startsWith(text.substr(head.nameRange().end), " ");
  for (size_t index = 0; isAct(static_cast<Tag>(index)); ++index) {
    StringRef name = nameOf(static_cast<Tag>(index));
    bool isAsLong = std::max(name.size(), head.name.size()) <=
                    std::min(name.size(), head.name.size()) + mostEdits;
    if ((isAsLong && name.edit_distance(head.name, true, mostEdits) <= mostEdits) ||
        (hasAttributes && head.name == name.split('-').second))
      return true;
  }
  return false;
}

} // namespace dialc
