// Turns byte offsets into lines and columns.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>

namespace dialc {

/// All count from 1.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1; ///< In code points.
  uint32_t utf16Column = 1;
  uint32_t byteColumn = 1;
};

/// Reads only as far as it is asked, and answers in constant time however long a line is.
/// LF, CRLF and a lone CR each end a line.
class Locator {
public:
  explicit Locator(StringRef text) : text(text) {}

  Position locate(size_t offset);
  /// Finds only the line, which is quicker than `locate`.
  uint32_t lineOf(size_t offset);

private:
  Position advance(Position position, size_t from, size_t to) const;
  /// Adds the line ends between the offsets to `line`, and returns the offset after the last.
  size_t countLines(size_t from, size_t to, uint32_t &line) const;

  static constexpr size_t stride = 256;
  StringRef text;
  /// The position at each multiple of `stride`, from the first on.
  SmallVector<Position, 16> checkpoints;
  /// The last answer of `locate`, from which the end of the same range is quickly found.
  size_t locatedOffset = 0;
  Position located;
  /// The last answer of `lineOf`.
  size_t lastOffset = 0;
  uint32_t lastLine = 1;
};

} // namespace dialc
