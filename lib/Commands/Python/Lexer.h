// Splits Python into tokens, and finds how each slot stands in it.
#pragma once

#include "Commands/Command.h"

namespace dialc {

struct PythonToken {
  /// LineEnd ends a statement: it is a `;`, or a line's end outside any bracket.
  enum class Kind : uint8_t { Name, String, Slot, Symbol, LineEnd };
  Kind kind = Kind::Symbol;
  /// A view of the input.
  StringRef text;
  /// A string's prefix and opening quotes, and what follows them up to its closing quotes.
  StringRef opener, content;
  /// For an opening bracket: the index of its closer, or the number of tokens.
  size_t closer = 0;

  bool is(StringRef wanted) const { return kind != Kind::String && text == wanted; }
  StringRef quotes() const {
    return opener.drop_while([](char c) { return c > '\''; });
  }
  bool hasPrefix(char letter) const { return opener.contains_insensitive(letter); }
  /// An f-string, or a t-string.
  bool hasFields() const { return hasPrefix('f') || hasPrefix('t'); }
};

struct PythonPlace {
  /// Field is an f-string's `{…}`; FormatSpec is what follows the colon there.
  enum class Kind : uint8_t { Comment, Bare, String, Field, FormatSpec, StringInField };
  Kind kind = Kind::Comment;
  /// The innermost string that holds it.
  PythonToken string;
  /// How many bytes before it are quotes or a lone backslash, which cannot end a string's content.
  size_t looseBytes = 0;
};

struct PythonSource {
  /// Comments are left out, and an f-string is one token.
  std::vector<PythonToken> tokens;
  /// One for each slot.
  std::vector<PythonPlace> places;
  /// The outermost `{…}` of the f-strings, in order.
  std::vector<Range> fields;
};

/// Takes any text: whether that is valid is for Python to say.
PythonSource lexPython(StringRef text, ArrayRef<Slot> slots);

} // namespace dialc
