#include "Basic/Speller.h"

namespace dialc {

StringRef Speller::nearest(StringRef typo, size_t count, function_ref<StringRef(size_t)> name) {
  constexpr size_t longestName = 100;
  // A search that cannot finish could miss the nearest name and offer a wrong one.
  if (count > comparisonsLeft || typo.size() > longestName)
    return {};
  comparisonsLeft -= count;

  std::string wanted = typo.lower();
  StringRef best;
  // One changed letter of two makes another word: `if` is not a misspelt `id`.
  size_t tooFar = typo.size() <= 2 ? 1 : std::min<size_t>((typo.size() + 2) / 3, 4) + 1;
  for (size_t index = 0; index < count && tooFar > 0; ++index) {
    StringRef candidate = name(index);
    if (candidate.empty() || candidate.size() + tooFar <= typo.size() ||
        typo.size() + tooFar <= candidate.size())
      continue;
    size_t distance = StringRef(wanted).edit_distance(candidate.lower(), true, tooFar);
    if (distance < tooFar && distance < typo.size()) {
      best = candidate;
      tooFar = distance;
    }
  }
  return best;
}

} // namespace dialc
