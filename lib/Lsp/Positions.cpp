#include "Lsp/Positions.h"

#include "Basic/Source.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc::lsp {
namespace {

size_t startOfLine(StringRef text, uint32_t line) {
  size_t at = 0;
  size_t feed = text.find('\n');
  size_t carriage = text.find('\r');
  for (; line > 0; --line) {
    if (feed == npos && carriage == npos)
      return text.size();
    at = 1 + (carriage < feed && carriage + 1 != feed ? carriage : feed);
    feed = feed < at ? text.find('\n', at) : feed;
    carriage = carriage < at ? text.find('\r', at) : carriage;
  }
  return at;
}

size_t unitsOf(StringRef character, PositionEncoding encoding) {
  if (encoding == PositionEncoding::Utf8)
    return character.size();
  return encoding == PositionEncoding::Utf16 && character.size() == 4 ? 2 : 1;
}

} // namespace

TextPosition inEncoding(Position position, PositionEncoding encoding) {
  uint32_t column = encoding == PositionEncoding::Utf8    ? position.byteColumn
                    : encoding == PositionEncoding::Utf16 ? position.utf16Column
                                                          : position.column;
  return {position.line - 1, column - 1};
}

size_t offsetOf(StringRef text, TextPosition position, PositionEncoding encoding) {
  size_t at = startOfLine(text, position.line);
  for (size_t units = 0; at < text.size() && !isLineEnd(text[at]);) {
    StringRef character = llvm::isASCII(text[at]) ? text.substr(at, 1) : characterAt(text, at);
    units += unitsOf(character, encoding);
    if (units > position.character)
      break;
    at += character.size();
  }
  return at;
}

PositionMap::PositionMap(StringRef text, PositionEncoding encoding)
    : text(text), encoding(encoding),
      markSize(text.take_front(utf8ByteOrderMark.size()) == utf8ByteOrderMark
                   ? utf8ByteOrderMark.size()
                   : 0),
      locator(text) {}

size_t PositionMap::offsetOf(TextPosition position) const {
  return std::max(lsp::offsetOf(text, position, encoding), markSize) - markSize;
}

TextPosition PositionMap::positionOf(size_t offset) {
  offset += markSize;
  // No position lies between a CR and its LF.
  if (offset > 0 && text.substr(offset - 1, 2) == "\r\n")
    --offset;
  return inEncoding(locator.locate(offset), encoding);
}

} // namespace dialc::lsp
