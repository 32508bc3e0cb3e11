// Changes to a text, gathered in any order.
#pragma once

#include "Basic/Source.h"

#include "llvm/ADT/STLExtras.h"

#include <vector>

namespace dialc {

/// No two edits may overlap. Those that start at one offset apply in the order they were made,
/// insertions first.
class TextEdits {
public:
  void replace(Range range, const Twine &text) { edits.emplace_back(range, text.str()); }
  void insert(size_t at, const Twine &text) { replace({at, at}, text); }

  std::string applyTo(StringRef text) {
    llvm::stable_sort(edits, [](const auto &a, const auto &b) {
      return std::pair(a.first.begin, a.first.end) < std::pair(b.first.begin, b.first.end);
    });
    std::string result;
    size_t done = 0;
    for (const auto &[range, replacement] : edits) {
      assert(done <= range.begin && "edits overlap");
      result.append(text.slice(done, range.begin)).append(replacement);
      done = range.end;
    }
    return result.append(text.substr(done));
  }

private:
  std::vector<std::pair<Range, std::string>> edits;
};

} // namespace dialc
