// Small operations on UTF-8 text.
#pragma once

#include "Basic/LLVM.h"

#include <array>
#include <string>

namespace dialc {

/// A set of bytes, for scanning quickly.
class ByteSet {
public:
  template <std::predicate<char> Test> constexpr explicit ByteSet(Test test) {
    for (size_t byte = 0; byte < members.size(); ++byte)
      members[byte] = test(static_cast<char>(byte));
  }
  constexpr explicit ByteSet(std::string_view bytes)
      : ByteSet([=](char byte) { return bytes.contains(byte); }) {}

  constexpr bool has(char byte) const { return members[static_cast<unsigned char>(byte)]; }
  /// The first offset from `at` whose byte is not in the set, or the size of the text.
  size_t skip(StringRef text, size_t at) const {
    while (at < text.size() && has(text[at]))
      ++at;
    return at;
  }
  bool hasAll(StringRef text) const { return skip(text, 0) == text.size(); }

private:
  std::array<bool, 256> members{};
};

/// XML's white space.
constexpr bool isBlank(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }
constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }
constexpr bool isIdentifierByte(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_';
}
inline bool isContinuationByte(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

/// The first offset from `at` that is not blank, or the size of the text.
inline size_t skipBlanks(StringRef text, size_t at) {
  while (at < text.size() && isBlank(text[at]))
    ++at;
  return at;
}

inline bool isAllBlank(StringRef text) { return skipBlanks(text, 0) == text.size(); }

inline bool isDigits(StringRef text) {
  return !text.empty() && text.find_first_not_of("0123456789") == npos;
}

inline StringRef trimBlanks(StringRef text) {
  text = text.drop_front(skipBlanks(text, 0));
  while (!text.empty() && isBlank(text.back()))
    text = text.drop_back();
  return text;
}

/// Calls `visit` with each run of characters that are not blank.
template <typename Visit> void forEachWord(StringRef text, const Visit &visit) {
  for (size_t begin = skipBlanks(text, 0); begin < text.size();) {
    size_t end = begin + 1;
    while (end < text.size() && !isBlank(text[end]))
      ++end;
    visit(text.slice(begin, end));
    begin = skipBlanks(text, end);
  }
}

struct Character {
  static constexpr char32_t invalid = 0xFFFFFFFF;
  /// One byte if it is invalid; empty at the end of the text.
  StringRef bytes;
  char32_t point;
};

bool isUtf8(StringRef text);
Character decodeAt(StringRef text, size_t at);
inline StringRef characterAt(StringRef text, size_t at) { return decodeAt(text, at).bytes; }

/// Whether XML 1.0 can hold the character at all, even as a reference.
inline bool isXmlCharacter(char32_t point) {
  return point < ' ' ? isBlank(static_cast<char>(point))
                     : point < 0xFFFE || (point > 0xFFFF && point <= 0x10FFFF);
}

/// The offset of the first character that XML cannot hold, or npos.
size_t findNonXml(StringRef text);

/// The text with each character that XML cannot hold replaced by what `replacement` gives for it.
std::string replaceNonXml(StringRef text, function_ref<std::string(StringRef)> replacement);

/// The text with U+FFFD in place of each character that XML cannot hold.
inline std::string fitForXml(StringRef text) {
  return replaceNonXml(text, [](StringRef) { return "\uFFFD"; });
}

/// Whether a shell command has opened a string and not closed it, as `grep "` has.
bool endsInQuotes(StringRef command);

std::string replaceAll(StringRef text, StringRef from, StringRef to);

/// For a URL. Leaves only letters, digits, `-._~` and the bytes of `kept` as they are.
std::string percentEncode(StringRef text, StringRef kept = {});
std::string percentDecode(StringRef text);

/// The words of the text on one line, shortened to `limit` characters.
std::string excerpt(StringRef text, size_t limit);

/// What `write` writes.
std::string printed(function_ref<void(raw_ostream &)> write);
void appendPrinted(std::string &text, function_ref<void(raw_ostream &)> write);

/// The number at the start of the text, whatever the locale. One that is too large is infinite.
double parseDouble(StringRef text);
/// As a JSON number that reads back the same, and with no point if it is whole.
std::string formatDouble(double number);

/// Prints a number in a third of the time that a stream takes for it.
struct Decimal {
  int64_t value;
};
raw_ostream &operator<<(raw_ostream &out, Decimal number);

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

/// The text made printable, with its tabs as spaces.
inline std::string printableLine(StringRef text) {
  return text.contains('\t') ? printable(replaceAll(text, "\t", "    ")) : printable(text);
}

/// The text with each line made printable, so that its line ends stay.
std::string printableLines(StringRef text);

/// How many terminal columns printable text takes.
size_t displayWidth(StringRef text);

} // namespace dialc
