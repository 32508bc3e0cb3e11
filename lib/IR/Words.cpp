#include "IR/Words.h"

#include "Basic/Text.h"
#include "Basic/WordMap.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

/// Calls `visit` with the name and the words of each line of the data file.
void forEachLine(function_ref<void(StringRef, StringRef)> visit) {
  StringRef table =
#include "schema/outcome-words.txt.inc"
      ;
  for (StringRef line : llvm::split(table, '\n'))
    if (!line.empty() && line.front() != '#')
      std::apply(visit, line.split(' '));
}

struct Listing {
  WordClass wordClass = WordClass::Unlisted;
  /// Each WordList has one bit.
  uint8_t lists = 0;

  bool isOn(WordList list) const { return (lists >> static_cast<unsigned>(list) & 1) != 0; }
};

WordMap<Listing> readListings() {
  static constexpr StringRef listNames[] = {
      "contrary-on-command", "reversal", "negation", "result", "presence", "absence", "trouble",
      "negative-prefix"};
  WordMap<Listing> listings(320);
  forEachLine([&](StringRef name, StringRef words) {
    size_t list = llvm::find(listNames, name) - std::begin(listNames);
    if (std::optional<WordClass> wordClass = wordClassNamed(name))
      forEachWord(words, [&](StringRef word) { listings[word].wordClass = *wordClass; });
    else if (list < std::size(listNames))
      forEachWord(words, [&](StringRef word) { listings[word].lists |= 1U << list; });
    else
      assert(name == "opposites");
  });
  return listings;
}

Listing listingOf(StringRef word) {
  static const WordMap<Listing> listings = readListings();
  return listings.lookup(word);
}

bool isListedPair(StringRef a, StringRef b) {
  static const WordMap<bool> pairs = [] {
    WordMap<bool> all;
    forEachLine([&](StringRef name, StringRef words) {
      if (name == "opposites")
        forEachWord(words, [&](StringRef pair) { all[pair] = true; });
    });
    return all;
  }();
  return pairs.lookup(llvm::SmallString<64>({a, "/", b}));
}

/// Whether the words of `a` deny those of `b`, or are the first of a listed pair.
bool opposes(ArrayRef<StringRef> a, ArrayRef<StringRef> b) {
  bool isNegated = a.size() > 1 && isListed(a.end()[-2], WordList::Negation);
  auto isDenied = [&](StringRef word) {
    StringRef prefix = a.back();
    return prefix.consume_back_insensitive(word) &&
           (prefix.empty() ? isNegated : isListed(prefix, WordList::NegativePrefix));
  };
  return llvm::any_of(b, isDenied) || isListedPair(a.back(), b.back()) ||
         (a.size() > 1 && isListedPair(a.front(), b.front()));
}

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }

/// A hump is before the F of `buildFailed`, and before the E of `HTTPError`.
bool isHump(StringRef name, size_t at) {
  return isUpper(name[at]) &&
         (!isUpper(name[at - 1]) || (at + 1 < name.size() && isLower(name[at + 1])));
}

/// Digits, and all that is not ASCII, count as small letters.
constexpr ByteSet smallLetters([](unsigned char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80;
});

bool isPunctuation(char c) { return !smallLetters.has(c) && !isUpper(c); }

} // namespace

bool startsWord(StringRef name, size_t at) {
  return at == 0 || isPunctuation(name[at - 1]) || isHump(name, at);
}

SmallVector<StringRef, 6> wordsOf(StringRef name) {
  SmallVector<StringRef, 6> words;
  for (size_t at = 0; at < name.size();) {
    size_t begin = at++;
    if (isPunctuation(name[begin]))
      continue;
    while (at < name.size() &&
           (smallLetters.has(name[at]) || (isUpper(name[at]) && !isHump(name, at))))
      ++at;
    words.emplace_back(name.data() + begin, at - begin);
  }
  return words;
}

bool shareStem(StringRef a, StringRef b) {
  // After a colon the rest is one word: `job:backed-up job:botched`.
  auto stemOf = [](StringRef name) {
    SmallVector<StringRef, 6> words = wordsOf(name.rsplit(':').first);
    if (!name.contains(':') && !words.empty())
      words.pop_back();
    return words;
  };
  SmallVector<StringRef, 6> first = stemOf(a);
  SmallVector<StringRef, 6> second = stemOf(b);
  return !first.empty() &&
         std::equal(first.begin(), first.end(), second.begin(), second.end(),
                    [](StringRef x, StringRef y) { return x.equals_insensitive(y); });
}

bool isListed(StringRef word, WordList list) { return listingOf(word).isOn(list); }

bool endsInListed(StringRef name, WordList list) {
  SmallVector<StringRef, 6> words = wordsOf(name);
  return (!words.empty() && isListed(words.back(), list)) ||
         (words.size() > 1 &&
          isListed(llvm::SmallString<32>({words.end()[-2], words.back()}), list));
}

WordClass classOfWord(StringRef word, const Options &options, bool isOnCommand) {
  Listing listing = listingOf(word);
  if (isOnCommand && listing.isOn(WordList::ContraryOnCommand))
    return WordClass::Contrary;
  WordClass builtIn = listing.wordClass;
  if (builtIn != WordClass::Unlisted || options.outcomeWords.empty())
    return builtIn;
  auto added = options.outcomeWords.find(word.lower());
  return added == options.outcomeWords.end() ? WordClass::Unlisted : added->second;
}

std::optional<WordClass> wordClassNamed(StringRef name) {
  return llvm::StringSwitch<std::optional<WordClass>>(name)
      .Case("approval", WordClass::Approval)
      .Case("done", WordClass::Done)
      .Case("refusal", WordClass::Refusal)
      .Case("failure", WordClass::Failure)
      .Case("timeout", WordClass::Timeout)
      .Case("contrary", WordClass::Contrary)
      .Default(std::nullopt);
}

bool areOpposites(StringRef a, StringRef b) {
  SmallVector<StringRef, 6> first = wordsOf(a);
  SmallVector<StringRef, 6> second = wordsOf(b);
  return !first.empty() && !second.empty() && (opposes(first, second) || opposes(second, first));
}

} // namespace dialc
