// Turns byte offsets into lines and columns.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>
#include <vector>

namespace dialc {

/// All count from 1.
struct Position {
  uint32_t line = 1;
  uint32_t column = 1; ///< In code points.
  uint32_t utf16Column = 1;
};

/// Reads only as far as it is asked, and answers in constant time however long a line is.
/// LF, CRLF and a lone CR each end a line.
class Locator {
public:
  explicit Locator(StringRef text) : text(text) {}

  Position locate(size_t offset);

private:
  Position advance(Position position, size_t from, size_t to) const;

  static constexpr size_t stride = 256;
  StringRef text;
  /// The position at each multiple of `stride`, from the first on.
  std::vector<Position> checkpoints;
};

} // namespace dialc
