#include "IR/Words.h"

#include "Basic/Text.h"
#include "Basic/WordMap.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

WordMap<WordClass> readBuiltInWords() {
  StringRef table =
#include "schema/outcome-words.txt.inc"
      ;
  WordMap<WordClass> words(256);
  for (StringRef line : llvm::split(table, '\n')) {
    auto [name, list] = line.split(' ');
    if (std::optional<WordClass> wordClass = wordClassNamed(name))
      forEachWord(list, [&](StringRef word) { words[word] = *wordClass; });
  }
  return words;
}

bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool isLower(char c) { return c >= 'a' && c <= 'z'; }

/// Before the F of `buildFailed`, and the E of `HTTPError`.
bool isHump(StringRef name, size_t at) {
  return isUpper(name[at]) &&
         (!isUpper(name[at - 1]) || (at + 1 < name.size() && isLower(name[at + 1])));
}

/// With digits, and all that is not ASCII.
constexpr ByteSet smallLetters([](unsigned char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80;
});

bool isPunctuation(char c) { return !smallLetters.has(c) && !isUpper(c); }

template <typename... Words> bool isAnyOf(StringRef word, const Words &...list) {
  return (word.equals_insensitive(list) || ...);
}

/// The last word of the name that ends at or before `end`; empty if there is none.
StringRef wordBefore(StringRef name, size_t end) {
  while (end > 0 && isPunctuation(name[end - 1]))
    --end;
  size_t begin = end;
  while (begin > 0 && smallLetters.has(name[begin - 1]))
    --begin;
  if (begin > 0 && isUpper(name[begin - 1]))
    for (--begin; !startsWord(name, begin);)
      --begin;
  return {name.data() + begin, end - begin};
}

StringRef wordBefore(StringRef name, StringRef word) {
  return wordBefore(name, word.data() - name.data());
}

/// The negation that stands right before the last word, or earlier in the same part, as in
/// `not-yet-ready`; empty if there is none.
StringRef negationOf(StringRef name, StringRef previous) {
  if (isAnyOf(previous, "not"))
    return previous;
  size_t partBegin = name.size();
  while (partBegin > 0 && name[partBegin - 1] != ':' && name[partBegin - 1] != '.')
    --partBegin;
  StringRef word = previous;
  for (; !word.empty() && word.data() >= name.data() + partBegin; word = wordBefore(name, word))
    if (isNegation(word))
      return word;
  return {};
}

WordClass classOfWord(StringRef word, const Options &options, Speaker speaker) {
  WordClass listed = dialc::classOfWord(word, options);
  if (speaker == Speaker::Person)
    return listed;
  if (listed == WordClass::Refusal && isAnyOf(word, "rejected", "denied", "refused"))
    return WordClass::Contrary;
  return listed == WordClass::Timeout && word.equals_insensitive("expired") ? WordClass::Failure
                                                                            : listed;
}

} // namespace

bool isNegation(StringRef word) { return isAnyOf(word, "not", "no", "dont", "never"); }

std::string subjectOf(StringRef name) { return shorten(name.rsplit(':').first, 40); }

bool startsWord(StringRef name, size_t at) {
  return at == 0 || isPunctuation(name[at - 1]) || isHump(name, at);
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

SmallVector<StringRef, 6> wordsOf(StringRef name) {
  SmallVector<StringRef, 6> words;
  for (StringRef word = wordBefore(name, name.size()); !word.empty(); word = wordBefore(name, word))
    words.push_back(word);
  std::reverse(words.begin(), words.end());
  return words;
}

WordClass classOfWord(StringRef word, const Options &options) {
  static const WordMap<WordClass> builtIn = readBuiltInWords();
  if (auto found = builtIn.find(word); found != builtIn.end())
    return found->second;
  if (options.outcomeWords.empty())
    return WordClass::Unlisted;
  auto added = options.outcomeWords.find(word.lower());
  return added == options.outcomeWords.end() ? WordClass::Unlisted : added->second;
}

WordClass classOfName(StringRef name, const Options &options, Speaker speaker) {
  StringRef lastWord = wordBefore(name, name.size());
  if (lastWord.empty())
    return WordClass::Unlisted;
  WordClass last = classOfWord(lastWord, options, speaker);
  StringRef previous = wordBefore(name, lastWord);
  if (previous.empty())
    return last;
  if (StringRef negation = negationOf(name, previous); !negation.empty()) {
    if (isAffirmative(last) && negation.equals_insensitive("not"))
      return WordClass::Failure;
    // `no-errors` is good news.
    bool deniesTrouble =
        last == WordClass::Contrary || last == WordClass::Failure || last == WordClass::Timeout;
    return deniesTrouble ? WordClass::Unlisted : WordClass::Contrary;
  }
  if (!isUndecided(last))
    return last;
  if (isAnyOf(lastWord, "out") && isAnyOf(previous, "timed"))
    return WordClass::Timeout;
  if (size_t colon = name.find(':'); colon != npos)
    if (WordClass prefix = classOfWord(name.take_front(colon), options, speaker);
        !isAffirmative(prefix) && !isUndecided(prefix))
      return prefix;
  for (StringRef word = lastWord; !word.empty(); word = wordBefore(name, word))
    if (isAnyOf(word, "not"))
      return WordClass::Contrary;
  return last;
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

} // namespace dialc
