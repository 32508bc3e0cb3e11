#include "Syntax/OuterFence.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

std::optional<OuterFence> findOuterFence(StringRef text) {
  StringRef rest = trimBlanks(text);
  StringRef marks = rest.take_while([](char c) { return c == '`'; });
  size_t end = rest.end() - text.begin();
  rest = rest.drop_front(marks.size());
  if (marks.size() < 3 || !rest.consume_back(marks) || rest.contains(marks))
    return std::nullopt;
  StringRef language = rest.ltrim(' ').take_while(llvm::isAlnum);
  rest = rest.drop_front(language.end() - rest.begin()).rtrim();
  if (rest.empty())
    return std::nullopt;
  Range content = rangeIn(text, rest);
  return OuterFence{language, {0, content.begin}, {content.end, end}};
}

} // namespace dialc
