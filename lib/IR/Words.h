// Sorts an event's name by the words in it.
#pragma once

#include "Basic/Options.h"

namespace dialc {

/// Whether a word of the name begins there: after punctuation, or at a camelCase hump.
bool startsWord(StringRef name, size_t at);

SmallVector<StringRef, 6> wordsOf(StringRef name);

/// What a name is about, for a message to build better names on: "order" of `order:kept`.
std::string subjectOf(StringRef name);

/// Whether both have words before their last, and the same ones: `job.built` and `job.botched`.
bool shareStem(StringRef a, StringRef b);

/// `not`, `no` and their like, which turn the words after them around.
bool isNegation(StringRef word);

/// The class of one whole word, in any letter case.
WordClass classOfWord(StringRef word, const Options &options);

/// On a step or a block some words mean something else: nobody there is `denied` by a person.
enum class Speaker : uint8_t { Person, Command };

WordClass classOfName(StringRef name, const Options &options, Speaker speaker = Speaker::Person);

/// "approval", "refusal" and so on, as schema/outcome-words.txt and the configuration call them.
std::optional<WordClass> wordClassNamed(StringRef name);

/// An approval or a done word: one that plainly means that all went well.
inline bool isAffirmative(WordClass word) {
  return word == WordClass::Approval || word == WordClass::Done;
}
/// An unlisted or a contrary word: one that does not give an outcome by itself.
inline bool isUndecided(WordClass word) {
  return word == WordClass::Unlisted || word == WordClass::Contrary;
}

} // namespace dialc
