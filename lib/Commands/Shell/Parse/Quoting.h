// Words in the shell's quoting, for text that no shell runs: a curl line, or one argument.
#pragma once

#include "Commands/Command.h"

namespace dialc {

struct WordPiece {
  enum class Kind : uint8_t { Text, Slot, Variable };
  Kind kind;
  /// Text without its quotes, or the name in `$NAME` or `${NAME}`.
  std::string text;
  /// Which slot it is.
  size_t slot = 0;
};

struct PlainWord {
  Range range;
  /// No two Text pieces are neighbours. An empty word has none.
  std::vector<WordPiece> pieces;
  /// Without its quotes. Slots and variables stay as they are written.
  std::string text;
};

/// The words of the text, if it is one simple command that needs no shell: it parses, and has no
/// operator, redirection, assignment, or expansion other than a plain variable.
std::optional<std::vector<PlainWord>> plainWords(StringRef text, ArrayRef<Slot> slots = {});

/// One word that a shell reads as exactly this text; unquoted where that is safe.
std::string shellQuote(StringRef text);

} // namespace dialc
