#include "Basic/Speller.h"

#include "llvm/ADT/StringExtras.h"

#include <bit>

namespace dialc {
namespace {

uint64_t lettersOf(StringRef text) {
  uint64_t letters = 0;
  for (char c : text)
    letters |= uint64_t{1} << (llvm::toLower(c) & 63);
  return letters;
}

/// The edit distance, letter case aside; or some number from `bound` up, if it is not below that.
size_t distanceWithin(StringRef a, StringRef b, size_t bound) {
  auto same = [](char x, char y) { return x == y || llvm::toLower(x) == llvm::toLower(y); };
  while (!a.empty() && !b.empty() && same(a.front(), b.front()))
    std::tie(a, b) = std::pair(a.drop_front(), b.drop_front());
  while (!a.empty() && !b.empty() && same(a.back(), b.back()))
    std::tie(a, b) = std::pair(a.drop_back(), b.drop_back());
  // What is left differs at both ends, so it takes two edits unless it is one letter.
  size_t longer = std::max(a.size(), b.size());
  if (a.empty() || b.empty() || longer == 1 || bound <= 2)
    return longer;
  return StringRef(a.lower()).edit_distance(b.lower(), true, bound);
}

StringRef nearestWithin(StringRef typo, size_t tooFar, size_t count,
                        function_ref<StringRef(size_t)> name) {
  StringRef best;
  uint64_t letters = tooFar > 2 ? lettersOf(typo) : 0;
  for (size_t index = 0; index < count && tooFar > 0; ++index) {
    StringRef candidate = name(index);
    if (candidate.empty() || candidate.size() + tooFar <= typo.size() ||
        typo.size() + tooFar <= candidate.size())
      continue;
    // One edit changes the set of letters by at most two, which rules out most names at a glance.
    if (tooFar > 2 &&
        static_cast<size_t>(std::popcount(letters ^ lettersOf(candidate))) >= 2 * tooFar)
      continue;
    size_t distance = distanceWithin(typo, candidate, tooFar);
    if (distance < tooFar && distance < typo.size()) {
      best = candidate;
      tooFar = distance;
    }
  }
  return best;
}

} // namespace

StringRef Speller::nearest(StringRef typo, size_t count, function_ref<StringRef(size_t)> name) {
  constexpr size_t longestName = 100;
  // A search that cannot finish could miss the nearest name and offer a wrong one.
  if (count > comparisonsLeft || typo.size() > longestName)
    return {};
  comparisonsLeft -= count;

  // One changed letter of two makes another word: `if` is not a misspelt `id`.
  size_t tooFar = typo.size() <= 2 ? 1 : std::min<size_t>((typo.size() + 2) / 3, 4) + 1;
  // Most typos are one edit away, and that search is much quicker.
  StringRef best = nearestWithin(typo, std::min<size_t>(tooFar, 2), count, name);
  return best.empty() && tooFar > 2 ? nearestWithin(typo, tooFar, count, name) : best;
}

} // namespace dialc
