#include "Host/Names.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr size_t mostListed = 20;

/// Whether they differ only in letter case and punctuation.
bool isRespelling(StringRef a, StringRef b) {
  auto isPunctuation = [](char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); };
  for (;; a = a.drop_front(), b = b.drop_front()) {
    a = a.drop_while(isPunctuation);
    b = b.drop_while(isPunctuation);
    if (a.empty() || b.empty() || llvm::toLower(a.front()) != llvm::toLower(b.front()))
      return a.empty() && b.empty();
  }
}

bool swapsTwoLetters(StringRef typo, StringRef name) {
  auto [a, b] = std::mismatch(typo.begin(), typo.end(), name.begin(), name.end());
  return typo.size() == name.size() && typo.end() - a >= 2 && a[0] == b[1] && a[1] == b[0] &&
         std::equal(a + 2, typo.end(), b + 2);
}

} // namespace

StringRef nearestName(StringRef typo, ArrayRef<StringRef> names, Speller &speller) {
  if (llvm::any_of(typo, llvm::isAlpha))
    for (auto *isNear : {isRespelling, swapsTwoLetters})
      for (StringRef name : names)
        if (isNear(typo, name))
          return name;
  return speller.nearest(typo, names);
}

std::string shortList(std::vector<std::string> items, StringRef conjunction) {
  if (items.size() > mostListed + 1) {
    std::string rest = std::to_string(items.size() - mostListed) + " more";
    items.resize(mostListed);
    items.push_back(rest);
  }
  return listOf(items, conjunction);
}

std::string useOneOf(ArrayRef<StringRef> names) {
  if (names.empty())
    return "the host has none at all";
  std::vector<std::string> quoted(names.size());
  llvm::transform(names.take_front(mostListed + 1), quoted.begin(), quote);
  return "use " + shortList(std::move(quoted), "or");
}

} // namespace dialc
