#include "Testing/Verdict.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"

namespace dialc {

std::string suggestName(StringRef typo, ArrayRef<std::string> names, StringRef lead) {
  std::string ending = "/" + typo.str();
  // The speller takes two swapped letters as too far off in a short name.
  const auto *meant = llvm::find_if(names, [&](StringRef name) {
    return endsWith(name, ending) ||
           std::is_permutation(name.begin(), name.end(), typo.begin(), typo.end());
  });
  StringRef near = Speller().nearest(typo, names);
  if (near = near.empty() && meant != names.end() ? StringRef(*meant) : near; !near.empty())
    return "did you mean " + quote(near) + "?";
  constexpr size_t mostNames = 40;
  return names.empty()
             ? ""
             : lead.str() + " " + shorten(listOf(names.take_front(mostNames), "and"), 200);
}

} // namespace dialc
