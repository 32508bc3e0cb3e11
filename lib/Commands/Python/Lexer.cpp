#include "Commands/Python/Lexer.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Place = PythonPlace::Kind;

constexpr ByteSet nameBytes([](char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
         (c & 0x80) != 0;
});
constexpr ByteSet prefixBytes("rRbBuUfFtT");
constexpr ByteSet stringInitials([](char c) {
  return prefixBytes.has(c) || c == '"' || c == '\'';
});
constexpr ByteSet openers("([{");
constexpr ByteSet closers(")]}");

/// Fields deeper than this are read as text. Python itself stops at 150.
constexpr unsigned maxFieldDepth = 150;

class Lexer {
public:
  Lexer(StringRef text, ArrayRef<Slot> slots) : text(text), slots(slots) {
    source.places.resize(slots.size());
    source.tokens.reserve(text.size() / 2 + 1);
  }

  PythonSource run() {
    while (at < text.size()) {
      size_t begin = at;
      if (text[at] == ' ')
        ++at;
      else if (takeSlot(Place::Bare))
        add(Kind::Slot, begin);
      else if (std::optional<PythonToken> string =
                   stringInitials.has(text[at]) ? readString(0) : std::nullopt)
        source.tokens.push_back(*string);
      else
        readOther();
    }
    for (size_t index : open)
      source.tokens[index].closer = source.tokens.size();
    return std::move(source);
  }

private:
  void add(Kind kind, size_t begin) { source.tokens.push_back({kind, text.slice(begin, at)}); }
  bool lookingAt(StringRef wanted) const { return startsWith(text.substr(at), wanted); }

  bool slotStartsAt(size_t offset) {
    while (nextSlot < slots.size() && slots[nextSlot].range.begin < at)
      ++nextSlot;
    return nextSlot < slots.size() && slots[nextSlot].range.begin == offset;
  }

  bool takeSlot(Place place) {
    if (!slotStartsAt(at))
      return false;
    source.places[nextSlot].kind = place;
    at = slots[nextSlot].range.end;
    return true;
  }

  void readOther() {
    size_t begin = at;
    char first = text[at++];
    if (first == '#') {
      at = std::min(text.find_first_of("\n\r", at), text.size());
    } else if (first == '\\') {
      at = skipBlanks(text, at);
    } else if (first == ';' || (isLineEnd(first) && open.empty())) {
      add(Kind::LineEnd, begin);
    } else if (nameBytes.has(first)) {
      at = nameBytes.skip(text, at);
      add(Kind::Name, begin);
    } else if (!isBlank(first)) {
      if (openers.has(first))
        open.push_back(source.tokens.size());
      else if (closers.has(first) && !open.empty())
        source.tokens[open.pop_back_val()].closer = source.tokens.size();
      at += first == '=' && lookingAt("=") ? 1 : 0;
      add(Kind::Symbol, begin);
    }
  }

  /// `depth` counts the fields that it is inside.
  std::optional<PythonToken> readString(unsigned depth) {
    size_t begin = at;
    StringRef rest = text.substr(prefixBytes.skip(text.take_front(at + 2), at));
    if (!startsWith(rest, "'") && !startsWith(rest, "\""))
      return std::nullopt;
    StringRef quotes =
        rest.take_front(startsWith(rest, "'''") || startsWith(rest, R"(""")") ? 3 : 1);
    at = quotes.end() - text.begin();
    PythonToken token{Kind::String, {}, text.slice(begin, at)};
    SmallVector<size_t, 4> ownSlots;
    readContent(token, depth, ownSlots);
    token.content = text.slice(begin + token.opener.size(), at);
    at += lookingAt(quotes) ? quotes.size() : 0;
    token.text = text.slice(begin, at);
    for (size_t index : ownSlots)
      source.places[index].string = token;
    return token;
  }

  void readContent(const PythonToken &token, unsigned depth, SmallVectorImpl<size_t> &ownSlots) {
    StringRef quotes = token.quotes();
    bool hasFields = token.hasFields() && depth < maxFieldDepth;
    size_t loose = 0;
    while (at < text.size() && !lookingAt(quotes) && (quotes.size() > 1 || !isLineEnd(text[at]))) {
      char byte = text[at];
      size_t looseBefore = std::exchange(loose, 0);
      if (takeSlot(depth == 0 ? Place::String : Place::StringInField)) {
        source.places[nextSlot].looseBytes = looseBefore;
        ownSlots.push_back(nextSlot);
      } else if (byte == quotes.front() || (byte == '\\' && slotStartsAt(at + 1))) {
        loose = looseBefore + 1;
        ++at;
      } else if (byte == '\\') {
        skipEscape(token);
      } else if (hasFields && lookingAt("{{") && !slotStartsAt(at + 1)) {
        at += 2;
      } else if (hasFields && byte == '{') {
        readField(quotes, depth + 1);
      } else {
        ++at;
      }
    }
  }

  void skipEscape(const PythonToken &token) {
    if (lookingAt("\\N{") && !token.hasPrefix('r'))
      at += 3;
    else
      at = std::min(at + (lookingAt("\\{") ? 1 : (lookingAt("\\\r\n") ? 3 : 2)), text.size());
  }

  void readField(StringRef quotes, unsigned depth) {
    size_t begin = at++;
    size_t brackets = 0;
    bool inSpec = false;
    while (at < text.size() && (text[at] != '}' || brackets > 0)) {
      char byte = text[at];
      if ((inSpec && lookingAt(quotes)) || (isLineEnd(byte) && quotes.size() == 1 && brackets == 0))
        break;
      bool isCode = !inSpec || brackets > 0;
      if (takeSlot(isCode ? Place::Field : Place::FormatSpec) || (isCode && readString(depth)))
        continue;
      if (isCode ? openers.has(byte) : byte == '{')
        ++brackets;
      else if (closers.has(byte) && brackets > 0)
        --brackets;
      inSpec |= byte == ':' && brackets == 0;
      at = std::max(at + 1, nameBytes.skip(text, at));
    }
    at += lookingAt("}") ? 1 : 0;
    if (depth == 1)
      source.fields.emplace_back(begin, at);
  }

  StringRef text;
  ArrayRef<Slot> slots;
  PythonSource source;
  /// The indices of the brackets that are open.
  SmallVector<size_t, 16> open;
  size_t nextSlot = 0;
  size_t at = 0;
};

} // namespace

PythonSource lexPython(StringRef text, ArrayRef<Slot> slots) { return Lexer(text, slots).run(); }

} // namespace dialc
