#include "Basic/Locator.h"

#include "Basic/AsciiRuns.h"
#include "Basic/Text.h"

namespace dialc {

Position Locator::locate(size_t offset) {
  offset = std::min(offset, text.size());
  auto at = [&](size_t index) { return index == 0 ? Position() : checkpoints[index - 1]; };
  size_t wanted = offset / stride;
  for (size_t known = checkpoints.size(); known < wanted; ++known)
    checkpoints.push_back(advance(at(known), known * stride, (known + 1) * stride));
  return advance(at(wanted), wanted * stride, offset);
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
  for (char lineEnd : {'\n', '\r'})
    for (size_t at = head.find(lineEnd, from); at != npos; at = head.find(lineEnd, at + 1))
      if (!text.substr(at).startswith("\r\n")) {
        ++line;
        lineStart = std::max(lineStart, at + 1);
      }
  return lineStart;
}

Position Locator::advance(Position position, size_t from, size_t to) const {
  StringRef head = text.take_front(to);
  for (size_t at = from; at < to; ++at) {
    size_t run = skipPrintableAscii(head, at) - at;
    position.column += run;
    position.utf16Column += run;
    position.byteColumn += run;
    if (at += run; at == to)
      break;
    ++position.byteColumn;
    if (isLineEnd(text[at]) && !text.substr(at).startswith("\r\n")) {
      position = {position.line + 1};
    } else if (!isContinuationByte(text[at])) {
      ++position.column;
      position.utf16Column += text.bytes_begin()[at] >= 0xF0 ? 2 : 1;
    }
  }
  return position;
}

} // namespace dialc
