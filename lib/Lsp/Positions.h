// Between byte offsets and an editor's lines and characters.
#pragma once

#include "Basic/Locator.h"

#include <compare>

namespace dialc::lsp {

/// What a character of a position counts.
enum class PositionEncoding : uint8_t { Utf8, Utf16, Utf32 };

/// Both count from 0. LF, CRLF and a lone CR each end a line.
struct TextPosition {
  uint32_t line = 0;
  uint32_t character = 0;

  auto operator<=>(const TextPosition &) const = default;
};

TextPosition inEncoding(Position position, PositionEncoding encoding);

/// A position past the end of its line is that end, one past the last line is the end of the text,
/// and one inside a character is the start of that.
size_t offsetOf(StringRef text, TextPosition position, PositionEncoding encoding);

/// For the offsets of a snapshot, which leave out a byte-order mark that the editor's text has.
class PositionMap {
public:
  PositionMap(StringRef text, PositionEncoding encoding);

  size_t offsetOf(TextPosition position) const;
  TextPosition positionOf(size_t offset);

private:
  StringRef text;
  PositionEncoding encoding;
  size_t markSize;
  Locator locator;
};

} // namespace dialc::lsp
