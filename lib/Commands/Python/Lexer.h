// Splits Python into tokens, and finds how each slot stands in it.
#pragma once

#include "Commands/Command.h"

#include "llvm/ADT/STLExtras.h"

namespace dialc {

struct PythonToken {
  /// LineEnd ends a statement: it is a `;`, the `:` of a header such as `if …:`, or a line's end
  /// outside any bracket.
  enum class Kind : uint8_t { Name, String, Slot, Symbol, LineEnd };
  Kind kind = Kind::Symbol;
  /// A view of the input.
  StringRef text;
  /// A string's prefix and opening quotes, and what follows them up to its closing quotes.
  StringRef opener, content;
  /// A bracket has the index of its partner, or else the number of tokens. An f-string has the
  /// index of the last token of its fields, which follow it, each between its braces.
  size_t partner = 0;

  bool is(StringRef wanted) const { return kind != Kind::String && text == wanted; }
  bool isOneOf(std::initializer_list<StringRef> wanted) const {
    return kind != Kind::String && llvm::is_contained(wanted, text);
  }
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

/// Indices of tokens. The end is exclusive.
struct TokenSpan {
  size_t begin = 0, end = 0;

  size_t size() const { return end - begin; }
};

struct PythonSource {
  StringRef text;
  ArrayRef<Slot> slots;
  /// Comments are left out.
  std::vector<PythonToken> tokens;
  /// One for each slot.
  std::vector<PythonPlace> places;
  /// The first bracket that nests deeper than Python allows. No token follows it.
  std::optional<Range> tooDeep;

  /// Outside the text there are line ends.
  const PythonToken &operator[](size_t index) const {
    static constexpr PythonToken outside{PythonToken::Kind::LineEnd};
    return index < tokens.size() ? tokens[index] : outside;
  }
  bool endsStatement(size_t index) const {
    return (*this)[index].kind == PythonToken::Kind::LineEnd;
  }
  /// The index after the token, and after the brackets or the fields that it opens.
  size_t after(size_t index) const { return std::max(index, (*this)[index].partner) + 1; }
  /// What stands between a bracket and its closer.
  TokenSpan inside(size_t opener) const { return {opener + 1, after(opener) - 1}; }
  /// Where the chain of members, calls and subscripts that ends with this token begins.
  size_t startOfOperand(size_t last) const;
  /// The first of the words outside any inner bracket, or else the span's end. A statement's end
  /// and a bracket that closes the span count as found.
  size_t find(TokenSpan span, std::initializer_list<StringRef> words) const;
  /// The parts between the separators, but for empty ones.
  SmallVector<TokenSpan, 4> split(TokenSpan span, StringRef separator) const;
  /// The value of `name=…` among a call's arguments; empty if there is none.
  TokenSpan keywordArgument(TokenSpan arguments, StringRef name) const;
  Range rangeOf(size_t index) const { return rangeIn(text, tokens[index].text); }
};

/// Takes any text: whether that is valid is for Python to say.
PythonSource lexPython(StringRef text, ArrayRef<Slot> slots);

} // namespace dialc
