// Changes to a text, gathered in any order.
#pragma once

#include "Basic/Source.h"

#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace dialc {

/// No two edits may overlap. Those that start at one offset apply in the order they were made,
/// insertions first.
class TextEdits {
public:
  void replace(Range range, const Twine &text) { edits.push_back({range, text.str()}); }
  void insert(size_t at, const Twine &text) { replace({at, at}, text); }

  /// All between these two, with its edits, becomes one quoted word of a shell. Pairs may nest.
  void beginQuote(size_t at) { edits.push_back({{at, at}, "", Kind::BeginQuote}); }
  void endQuote(size_t at) { edits.push_back({{at, at}, "", Kind::EndQuote}); }

  std::string applyTo(StringRef text);

private:
  enum class Kind : uint8_t { Replace, BeginQuote, EndQuote };
  struct Change {
    Range range;
    std::string text;
    Kind kind = Kind::Replace;
  };
  std::vector<Change> edits;
};

} // namespace dialc
