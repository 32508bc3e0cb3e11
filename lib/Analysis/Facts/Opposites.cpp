#include "Analysis/Facts/Opposites.h"

#include "Basic/Text.h"
#include "IR/Words.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

using Words = ArrayRef<StringRef>;

llvm::StringSet<> readPairs() {
  StringRef table =
#include "schema/opposites.txt.inc"
      ;
  llvm::StringSet<> pairs;
  for (StringRef line : llvm::split(table, '\n'))
    if (!startsWith(line, "#"))
      forEachWord(line, [&](StringRef pair) { pairs.insert(pair); });
  return pairs;
}

/// By their last words, or by their first, as in `high-load low-load`.
bool arePair(Words a, Words b) {
  static const llvm::StringSet<> pairs = readPairs();
  return pairs.contains(a.back().lower() + "/" + b.back().lower()) ||
         (a.size() > 1 && pairs.contains(a.front().lower() + "/" + b.front().lower()));
}

bool denies(Words denial, Words name) {
  static constexpr StringRef prefixes[] = {"un", "non", "in", "im", "il", "ir", "dis", "mis", "ab"};
  auto isInName = [&](StringRef denied) {
    return llvm::any_of(name, [&](StringRef word) { return word.equals_insensitive(denied); });
  };
  if (denial.size() > 1 && isNegation(denial.end()[-2]) && isInName(denial.back()))
    return true;
  return llvm::any_of(prefixes, [&](StringRef prefix) {
    StringRef denied = denial.back();
    return denied.consume_front_insensitive(prefix) && isInName(denied);
  });
}

} // namespace

bool areOpposites(StringRef a, StringRef b) {
  SmallVector<StringRef, 6> first = wordsOf(a);
  SmallVector<StringRef, 6> second = wordsOf(b);
  return !first.empty() && !second.empty() &&
         (denies(first, second) || denies(second, first) || arePair(first, second) ||
          arePair(second, first));
}

bool isBadNews(StringRef name) {
  static constexpr StringRef names[] = {"dirty",       "stale",    "outdated", "vulnerable",
                                        "inactive",    "dead",     "drifted",  "partial",
                                        "rolled-back", "reverted", "warn",     "warning"};
  return llvm::is_contained(names, name);
}

bool isGoodNews(StringRef name) {
  static constexpr StringRef words[] = {
      "built",    "copied",    "created",  "delivered", "deployed", "exported",
      "finished", "generated", "imported", "installed", "merged",   "published",
      "pushed",   "saved",     "sent",     "signed",    "stored",   "tested",
      "updated",  "uploaded",  "verified", "written"};
  SmallVector<StringRef, 6> all = wordsOf(name);
  return !all.empty() && llvm::is_contained(words, all.back().lower());
}

} // namespace dialc
