// Small operations on UTF-8 text.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace dialc {

/// XML's white space.
inline bool isBlank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
inline bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
inline bool isContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// The first offset from `at` that is not blank, or the size of the text.
inline size_t skipBlanks(StringRef text, size_t at) {
  while (at < text.size() && isBlank(text[at]))
    ++at;
  return at;
}

inline bool isAllBlank(StringRef text) { return skipBlanks(text, 0) == text.size(); }

inline StringRef trimBlanks(StringRef text) {
  text = text.drop_front(skipBlanks(text, 0));
  while (!text.empty() && isBlank(text.back()))
    text = text.drop_back();
  return text;
}

/// Calls `visit` with each run of characters that are not blank.
template <typename Visit> void forEachWord(StringRef text, Visit visit) {
  for (size_t begin = skipBlanks(text, 0); begin < text.size();) {
    size_t end = begin + 1;
    while (end < text.size() && !isBlank(text[end]))
      ++end;
    visit(text.slice(begin, end));
    begin = skipBlanks(text, end);
  }
}

/// The bytes of the character that starts at `at`; empty at the end.
StringRef characterAt(StringRef text, size_t at);

/// At most `limit` characters of the text, with an ellipsis if there were more.
std::string shorten(StringRef text, size_t limit);

/// The user's text as a message shows it: shortened, in single quotes.
std::string quote(StringRef text);

/// "a", "a or b", "a, b or c".
std::string listOf(ArrayRef<std::string> items, StringRef conjunction);

/// "1 file", "2 files".
std::string countOf(size_t count, StringRef noun);

/// The text with each character that could move a terminal's cursor, or reorder or hide what it
/// shows, spelt out as <U+001B>, and each invalid byte as <FF>. Line ends and tabs count too.
std::string printable(StringRef text);

/// How many terminal columns printable text takes.
size_t displayWidth(StringRef text);

} // namespace dialc
