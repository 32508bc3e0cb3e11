// Reads lines from a descriptor in batches, without waiting for more than the first.
#pragma once

#include "Basic/Failure.h"

#include <vector>

namespace dialc {

class LineReader {
public:
  explicit LineReader(int descriptor);

  /// Waits for one whole line, and adds those that are ready, up to a few megabytes. Gives none at
  /// the end of the input. The lines are valid until the next call. A line of more than
  /// `maxSourceBytes` is cut just past that size.
  Error read(std::vector<StringRef> &lines);

private:
  bool isReady() const;

  int descriptor;
  SmallVector<char, 0> buffer;
  /// How much of the buffer the last call gave out.
  size_t consumed = 0;
  bool ended = false;
};

} // namespace dialc
