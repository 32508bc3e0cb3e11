#include "Report/Snippet.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

constexpr size_t mostBytesBefore = 100;
constexpr size_t mostBytesAfter = 120;

} // namespace

Snippet snippetOf(StringRef text, Range range) {
  size_t at = std::min<size_t>(range.begin, text.size());
  static constexpr ByteSet withinLine([](char c) { return !isLineEnd(c); });
  size_t begin = at;
  for (size_t earliest = at - std::min(at, mostBytesBefore);
       begin > earliest && withinLine.has(text[begin - 1]);)
    --begin;
  size_t end = withinLine.skip(text.take_front(at + mostBytesAfter), at);
  // The window must not cut a character.
  while (begin < at && isContinuationByte(text[begin]))
    ++begin;
  while (end > at + 1 && end < text.size() && isContinuationByte(text[end]))
    --end;

  bool cutBefore = begin > 0 && !isLineEnd(text[begin - 1]);
  bool cutAfter = end < text.size() && !isLineEnd(text[end]);
  size_t markedEnd = std::clamp<size_t>(range.end, at, end);
  std::string before = (cutBefore ? "…" : "") + printableLine(text.slice(begin, at));
  std::string marked = printableLine(text.slice(at, markedEnd));
  return {before + marked + printableLine(text.slice(markedEnd, end)) + (cutAfter ? "…" : ""),
          std::string(displayWidth(before), ' ') + "^" +
              std::string(std::max<size_t>(displayWidth(marked), 1) - 1, '~')};
}

} // namespace dialc
