#include "Commands/TextEdits.h"

#include "llvm/ADT/STLExtras.h"

namespace dialc {

void TextEdits::wrap(Range range, const Twine &before, const Twine &after) {
  assert(range.size() > 0 && "the end of an empty wrap would come before its start");
  auto size = static_cast<int64_t>(range.size());
  auto order = static_cast<int64_t>(edits.size());
  edits.push_back({{{range.begin, range.begin}, before.str()}, {-size, order}});
  edits.push_back({{{range.end, range.end}, after.str()}, {INT64_MIN + size, -order}});
}

std::string TextEdits::applyTo(StringRef text) {
  llvm::stable_sort(edits, [](const Change &a, const Change &b) {
    return std::tie(a.range.begin, a.range.end, a.rank) <
           std::tie(b.range.begin, b.range.end, b.rank);
  });
  return applyEdits(text, std::vector<Edit>(edits.begin(), edits.end()));
}

} // namespace dialc
