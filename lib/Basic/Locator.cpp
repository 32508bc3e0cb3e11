#include "Basic/Locator.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

namespace dialc {

Position Locator::locate(size_t offset) {
  offset = std::min(offset, text.size());
  if (offset < locatedOffset || offset - locatedOffset > stride) {
    auto at = [&](size_t index) { return index == 0 ? Position() : checkpoints[index - 1]; };
    size_t wanted = offset / stride;
    for (size_t known = checkpoints.size(); known < wanted; ++known)
      checkpoints.push_back(advance(at(known), known * stride, (known + 1) * stride));
    locatedOffset = wanted * stride;
    located = at(wanted);
  }
  return located = advance(located, std::exchange(locatedOffset, offset), offset);
}

uint32_t Locator::lineOf(size_t offset) {
  if (offset < lastOffset)
    lastLine = locate(offset).line;
  else
    countLines(lastOffset, offset, lastLine);
  lastOffset = offset;
  return lastLine;
}

size_t Locator::countLines(size_t from, size_t to, uint32_t &line) const {
  StringRef head = text.take_front(to);
  size_t lineStart = from;
  forEachByte(
      head, from, [](auto byte) { return byte == '\n' || byte == '\r'; },
      [&](size_t at) {
        if (!startsWith(text.substr(at), "\r\n")) {
          ++line;
          lineStart = at + 1;
        }
      });
  return lineStart;
}

Position Locator::advance(Position position, size_t from, size_t to) const {
  if (size_t lineStart = countLines(from, to, position.line); lineStart > from) {
    position = {position.line};
    from = lineStart;
  }
  position.column += to - from;
  position.utf16Column += to - from;
  position.byteColumn += to - from;
  StringRef head = text.take_front(to);
  for (size_t at = from; (at = findByte(head, at, [](auto byte) { return byte < 0; })) < to; ++at)
    if (isContinuationByte(text[at])) {
      --position.column;
      --position.utf16Column;
    } else if (text.bytes_begin()[at] >= 0xF0) {
      ++position.utf16Column;
    }
  return position;
}

} // namespace dialc
