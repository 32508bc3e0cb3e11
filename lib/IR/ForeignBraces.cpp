#include "IR/ForeignBraces.h"

#include "Commands/Python/Python.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool isAnyOf(StringRef word, ArrayRef<StringRef> words) { return llvm::is_contained(words, word); }

bool containsAny(StringRef text, ArrayRef<StringRef> pieces) {
  return llvm::any_of(pieces, [&](StringRef piece) { return text.contains(piece); });
}

/// A shell step may hand Python its code, in quotes or in a heredoc. Only its line is looked at.
bool followsFString(StringRef before) {
  constexpr size_t longestLine = 200;
  before = before.take_back(longestLine);
  before = before.substr(before.rfind('\n') + 1);
  return containsAny(before, {"(f\"", "(f'", " f\"", " f'", "=f\"", "=f'"});
}

/// `sed 's/` or `.replace("`: the command fills in a placeholder of its own.
bool startsReplacement(StringRef before) {
  if (endsWith(before, ".replace(\"") || endsWith(before, ".replace('"))
    return true;
  StringRef last = before.take_back(3);
  return last.size() == 3 && StringRef("'\"; ").contains(last[0]) && last[1] == 's' &&
         StringRef("/|#@,~").contains(last[2]);
}

} // namespace

bool isTemplateKeyword(StringRef path) {
  return startsWith(path, "this.") ||
         isAnyOf(path, {"end", "else", "this", "break", "continue", "print", "println", "yield"});
}

bool ForeignBraces::has(Range range, StringRef path) {
  if (!std::exchange(isSearched, true)) {
    isTemplate = containsAny(text, {"{{#", "{{/", "{{>", "{% ", "{%-"});
    firstAwk = text.find("awk ");
    if (env == Env::Python)
      pythonTemplates = findPythonTemplates(text);
  }
  StringRef before = text.take_front(range.begin);
  bool isTripled = endsWith(before, "{") && startsWith(text.substr(range.end), "}");
  if (isTemplate || isTripled || isTemplateKeyword(path) || llvm::isDigit(path.front()) ||
      (firstAwk < range.begin && isAnyOf(path, {"next", "nextfile", "exit", "getline"})))
    return true;
  if (env == Env::Python)
    return startsReplacement(before) || isInPythonTemplate(range);
  return env == Env::Shell && (startsReplacement(before) || followsFString(before));
}

/// In an f-string, `{{` is how Python writes one brace.
bool ForeignBraces::isInPythonTemplate(Range range) const {
  auto around =
      llvm::partition_point(pythonTemplates, [&](Range each) { return each.end <= range.begin; });
  return around != pythonTemplates.end() && around->contains(range);
}

} // namespace dialc
