// Sorts an event's name by the words in it.
#pragma once

#include "Basic/Options.h"

namespace dialc {

/// Words end at punctuation and at camelCase humps.
SmallVector<StringRef, 6> wordsOf(StringRef name);

/// What a name is about, for a message to build better names on: "order" of `order:kept`.
std::string subjectOf(StringRef name);

bool isPunctuation(char c);

/// The class of one whole word, in any letter case.
WordClass classOfWord(StringRef word, const Options &options);

WordClass classOfName(StringRef name, const Options &options);

/// "approval", "refusal" and so on, as schema/outcome-words.txt and the configuration call them.
std::optional<WordClass> wordClassNamed(StringRef name);

/// An approval or a done word: one that plainly means that all went well.
inline bool isAffirmative(WordClass word) {
  return word == WordClass::Approval || word == WordClass::Done;
}

inline bool isPositive(WordClass word) {
  return isAffirmative(word) || word == WordClass::Unlisted;
}

} // namespace dialc
