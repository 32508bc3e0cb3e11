#include "Report/Snippet.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

#include "llvm/Support/raw_ostream.h"

#include <cstring>

namespace dialc {
namespace {

constexpr size_t mostBytesBefore = 100;
constexpr size_t mostBytesAfter = 120;

} // namespace

Snippet snippetOf(StringRef text, Range range) {
  Snippet snippet;
  size_t at = std::min<size_t>(range.begin, text.size());
  size_t begin = at - std::min(at, mostBytesBefore);
  for (char lineEnd : {'\n', '\r'})
    if (const void *found = at > 0 ? memrchr(text.data() + begin, lineEnd, at - begin) : nullptr)
      begin = static_cast<const char *>(found) - text.data() + 1;
  StringRef window = text.take_front(at + mostBytesAfter);
  size_t end = findAnyOf<'\n', '\r'>(window, at);
  // The window must not cut a character.
  while (begin < at && isContinuationByte(text[begin]))
    ++begin;
  while (end > at + 1 && end < text.size() && isContinuationByte(text[end]))
    --end;

  bool cutBefore = begin > 0 && !isLineEnd(text[begin - 1]);
  bool cutAfter = end < text.size() && !isLineEnd(text[end]);
  size_t markedEnd = std::clamp<size_t>(range.end, at, end);
  bool isPlain = isPrintableAscii(text.slice(begin, end));
  // Returns the columns that the piece takes.
  auto add = [&](StringRef piece) {
    size_t start = snippet.line.size();
    if (isPlain) {
      snippet.line += piece;
      return piece.size();
    }
    snippet.line += printableLine(piece);
    return displayWidth(snippet.line.substr(start));
  };
  snippet.line = cutBefore ? "…" : "";
  size_t indentation = cutBefore ? 1 : 0;
  indentation += add(text.slice(begin, at));
  size_t width = std::max<size_t>(add(text.slice(at, markedEnd)), 1);
  add(text.slice(markedEnd, end));
  if (cutAfter)
    snippet.line += "…";
  snippet.marker.assign(indentation + width, ' ');
  std::fill_n(&snippet.marker[indentation], width, '~');
  snippet.marker[indentation] = '^';
  return snippet;
}

void writeSnippet(raw_ostream &out, StringRef text, Range range, uint32_t line,
                  const Painter &paint, Colour colour) {
  Snippet snippet = snippetOf(text, range);
  if (snippet.line.empty())
    return;
  std::string number = std::to_string(line);
  size_t gutter = std::max<size_t>(number.size() + 1, 5);
  out.indent(gutter - number.size()) << number << " | " << snippet.line << '\n';
  out.indent(gutter) << " | " << paint.start(colour) << snippet.marker << paint.end() << '\n';
}

} // namespace dialc
