// Changes to a text, gathered in any order.
#pragma once

#include "Basic/Diagnostic.h"

#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace dialc {

/// No two edits may overlap. Those that start at one offset apply in the order they were made,
/// insertions first.
class TextEdits {
public:
  void replace(Range range, const Twine &text) { edits.push_back({{range, text.str()}}); }
  void insert(size_t at, const Twine &text) { replace({at, at}, text); }

  /// Puts text around the range. Such ranges must nest; of two that are equal, the first is outer.
  void wrap(Range range, const Twine &before, const Twine &after);

  std::string applyTo(StringRef text);

private:
  struct Change : Edit {
    /// Orders the insertions at one offset: ends of wraps, starts of wraps, and then the others.
    std::pair<int64_t, int64_t> rank;
  };
  std::vector<Change> edits;
};

} // namespace dialc
