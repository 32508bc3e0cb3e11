#include "IR/Words.h"

#include "Basic/Text.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

llvm::StringMap<WordClass> readBuiltInWords() {
  StringRef table =
#include "schema/outcome-words.txt.inc"
      ;
  llvm::StringMap<WordClass> words;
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

/// Whether `not` stands right before the last word, or earlier in the same part: `not-yet-ready`.
bool isNegated(StringRef name, ArrayRef<StringRef> words) {
  for (size_t index = words.size() - 1; index-- > 0;)
    if (words[index].equals_insensitive("not"))
      return index + 2 == words.size() ||
             !name.drop_front(words[index].data() - name.data()).contains(':');
  return false;
}

} // namespace

std::string subjectOf(StringRef name) { return shorten(name.rsplit(':').first, 40); }

bool isPunctuation(char c) { return llvm::isASCII(c) && !llvm::isAlnum(c); }

SmallVector<StringRef, 6> wordsOf(StringRef name) {
  SmallVector<StringRef, 6> words;
  for (size_t begin = 0; begin < name.size();) {
    size_t end = begin + 1;
    if (!isPunctuation(name[begin])) {
      while (end < name.size() && !isPunctuation(name[end]) && !isHump(name, end))
        ++end;
      words.push_back(name.slice(begin, end));
    }
    begin = end;
  }
  return words;
}

WordClass classOfWord(StringRef word, const Options &options) {
  static const llvm::StringMap<WordClass> builtIn = readBuiltInWords();
  llvm::SmallString<32> lower(word);
  for (char &c : lower)
    c = llvm::toLower(c);
  if (auto found = builtIn.find(lower); found != builtIn.end())
    return found->second;
  auto added = options.outcomeWords.find(std::string_view(lower.str()));
  return added == options.outcomeWords.end() ? WordClass::Unlisted : added->second;
}

WordClass classOfName(StringRef name, const Options &options) {
  // Most names end as `build:done` does, and nothing before that can change their class.
  size_t tail = name.size();
  while (tail > 0 && isLower(name[tail - 1]))
    --tail;
  if (tail == 0 || (tail > 1 && name[tail - 1] == ':' && !isPunctuation(name[tail - 2])))
    if (WordClass last = classOfWord(name.substr(tail), options);
        last != WordClass::Unlisted && !name.take_front(tail).endswith_insensitive("not:"))
      return last;

  SmallVector<StringRef, 6> words = wordsOf(name);
  if (words.empty())
    return WordClass::Unlisted;
  WordClass last = classOfWord(words.back(), options);
  if (isAffirmative(last) && isNegated(name, words))
    return WordClass::Failure;
  if (last != WordClass::Unlisted || words.size() == 1)
    return last;
  if (words.back().equals_insensitive("out") && words.end()[-2].equals_insensitive("timed"))
    return WordClass::Timeout;
  size_t colon = name.find(':');
  WordClass prefix = colon == npos ? last : classOfWord(name.take_front(colon), options);
  return isPositive(prefix) ? WordClass::Unlisted : prefix;
}

std::optional<WordClass> wordClassNamed(StringRef name) {
  return llvm::StringSwitch<std::optional<WordClass>>(name)
      .Case("approval", WordClass::Approval)
      .Case("done", WordClass::Done)
      .Case("refusal", WordClass::Refusal)
      .Case("failure", WordClass::Failure)
      .Case("timeout", WordClass::Timeout)
      .Default(std::nullopt);
}

} // namespace dialc
