#include "Commands/TextEdits.h"

#include "Commands/Shell/Parse/Quoting.h"

#include "llvm/ADT/STLExtras.h"

namespace dialc {

std::string TextEdits::applyTo(StringRef text) {
  llvm::stable_sort(edits, [](const Change &a, const Change &b) {
    return std::pair(a.range.begin, a.range.end) < std::pair(b.range.begin, b.range.end);
  });
  std::string result;
  SmallVector<size_t, 4> openQuotes;
  size_t done = 0;
  for (const Change &edit : edits) {
    assert(done <= edit.range.begin && "edits overlap");
    result.append(text.slice(done, edit.range.begin)).append(edit.text);
    done = edit.range.end;
    if (edit.kind == Kind::BeginQuote) {
      openQuotes.push_back(result.size());
    } else if (edit.kind == Kind::EndQuote) {
      size_t begin = openQuotes.pop_back_val();
      result.replace(begin, npos, shellQuote(StringRef(result).substr(begin)));
    }
  }
  assert(openQuotes.empty() && "each quote ends");
  return result.append(text.substr(done));
}

} // namespace dialc
