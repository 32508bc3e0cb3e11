// The comments `<!-- dialc: ignore CODE -->` and `<!-- dialc: external NAME -->`.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/Tree.h"

namespace dialc {

/// Those of one tree.
class Directives {
public:
  Directives() = default;
  explicit Directives(const Tree &tree);

  /// The names declared inside the envelope, or right before it.
  std::vector<std::string> externalsOf(const Item &envelope) const;

  /// Removes the ignored diagnostics, of those from index `first` on, and reports each comment that
  /// has no effect. Returns whether it removed an error.
  bool suppress(Diagnostics &diagnostics, size_t first, function_ref<bool(Range)> wasChecked);

private:
  struct Word {
    StringRef text;
    Range range;
    /// The element that follows the comment, if there is one.
    const Item *next;
    bool used = false;
  };

  void readChildren(const Item &parent);
  void read(const Item &comment, const Item *next);

  std::vector<Word> ignores;
  std::vector<Word> externals;
  std::vector<Range> malformed;
};

} // namespace dialc
