// The words of an event's name, and the lists of schema/outcome-words.txt that they are on.
#pragma once

#include "Basic/Options.h"

namespace dialc {

/// Whether a word of the name begins there: after punctuation, or at a camelCase hump.
bool startsWord(StringRef name, size_t at);

SmallVector<StringRef, 6> wordsOf(StringRef name);

/// Whether both have words before their last, and the same ones: `job.built` and `job.botched`.
bool shareStem(StringRef a, StringRef b);

/// The lists that are no WordClass. The data file says what each is for.
enum class WordList : uint8_t {
  ContraryOnCommand,
  Reversal,
  Negation,
  Result,
  Presence,
  Absence,
  Trouble,
  NegativePrefix,
};

/// Whether one whole word, in any letter case, is on the list.
bool isListed(StringRef word, WordList list);

/// Whether the name's last word is on the list, or its last two words joined.
bool endsInListed(StringRef name, WordList list);

/// The class of one whole word, in any letter case. Some words are contrary only on a command.
WordClass classOfWord(StringRef word, const Options &options, bool isOnCommand = false);

/// "approval", "refusal" and so on, as the data file and the configuration call the classes.
std::optional<WordClass> wordClassNamed(StringRef name);

/// `changed` and `unchanged`, `errors-found` and `no-errors`, or a listed pair such as `hot cold`.
bool areOpposites(StringRef a, StringRef b);

/// An approval or a done word plainly means that all went well.
inline bool isAffirmative(WordClass word) {
  return word == WordClass::Approval || word == WordClass::Done;
}
/// An unlisted or a contrary word does not give an outcome by itself.
inline bool isUndecided(WordClass word) {
  return word == WordClass::Unlisted || word == WordClass::Contrary;
}

} // namespace dialc
