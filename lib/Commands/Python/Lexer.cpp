#include "Commands/Python/Lexer.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

using Kind = PythonToken::Kind;
using Place = PythonPlace::Kind;

constexpr ByteSet nameBytes([](char c) { return isIdentifierByte(c) || (c & 0x80) != 0; });
constexpr ByteSet prefixBytes("rRbBuUfFtT");
constexpr ByteSet stringInitials([](char c) {
  return prefixBytes.has(c) || c == '"' || c == '\'';
});
constexpr ByteSet openers("([{");
constexpr ByteSet closers(")]}");

constexpr ByteSet beforeEquals("=<>!:+-*/%&|^@");

/// Python refuses more open brackets than this. The bound also keeps the passes' recursion shallow.
constexpr size_t maxDepth = 200;

class Lexer {
public:
  Lexer(StringRef text, ArrayRef<Slot> slots) : text(text), slots(slots), source{text, slots} {
    source.places.resize(slots.size());
    source.tokens.reserve(text.size() / 4 + 1);
  }

  PythonSource run() {
    while (at < text.size())
      readToken(0);
    for (size_t index : open)
      source.tokens[index].partner = source.tokens.size();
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

  void readToken(unsigned depth) {
    size_t begin = at;
    if (text[at] == ' ')
      ++at;
    else if (takeSlot(depth == 0 ? Place::Bare : Place::Field))
      add(Kind::Slot, begin);
    else if (!stringInitials.has(text[at]) || !readString(depth))
      readOther(depth);
  }

  void readOther(unsigned depth) {
    size_t begin = at;
    char first = text[at++];
    if (first == '#' && depth == 0) {
      at = std::min(text.find_first_of("\n\r", at), text.size());
    } else if (first == '\\') {
      at = skipBlanks(text, at);
    } else if (open.empty() && (first == ';' || isLineEnd(first) || endsHeader(first))) {
      add(Kind::LineEnd, begin);
      statement = source.tokens.size();
    } else if (nameBytes.has(first)) {
      at = nameBytes.skip(text, at);
      add(Kind::Name, begin);
    } else if (openers.has(first)) {
      openBracket(begin);
    } else if (closers.has(first) && !open.empty()) {
      closeBracket(begin);
    } else if (!isBlank(first)) {
      at += beforeEquals.has(first) && lookingAt("=") ? 1 : 0;
      add(Kind::Symbol, begin);
    }
  }

  bool endsHeader(char byte) const {
    return byte == ':' && !lookingAt("=") &&
           source[statement].isOneOf({"if", "elif", "else", "for", "while", "with", "def", "class",
                                      "try", "except", "finally", "async"});
  }

  void openBracket(size_t begin) {
    open.push_back(source.tokens.size());
    add(Kind::Symbol, begin);
    if (open.size() > maxDepth)
      source.tooDeep = Range(begin, std::exchange(at, text.size()));
  }

  void closeBracket(size_t begin) {
    source.tokens[open.back()].partner = source.tokens.size();
    add(Kind::Symbol, begin);
    source.tokens.back().partner = open.pop_back_val();
  }

  /// `depth` counts the fields that it is inside.
  bool readString(unsigned depth) {
    size_t begin = at;
    StringRef rest = text.substr(prefixBytes.skip(text.take_front(at + 2), at));
    if (!startsWith(rest, "'") && !startsWith(rest, "\""))
      return false;
    StringRef quotes =
        rest.take_front(startsWith(rest, "'''") || startsWith(rest, R"(""")") ? 3 : 1);
    at = quotes.end() - text.begin();
    PythonToken token{Kind::String, {}, text.slice(begin, at)};
    size_t own = source.tokens.size();
    source.tokens.push_back(token);
    SmallVector<size_t, 4> ownSlots;
    readContent(token, depth, ownSlots);
    token.content = text.slice(begin + token.opener.size(), at);
    at += lookingAt(quotes) ? quotes.size() : 0;
    token.text = text.slice(begin, at);
    for (size_t index : ownSlots)
      source.places[index].string = token;
    token.partner = source.tokens.size() - 1;
    source.tokens[own] = token;
    return true;
  }

  void readContent(const PythonToken &token, unsigned depth, SmallVectorImpl<size_t> &ownSlots) {
    StringRef quotes = token.quotes();
    bool hasFields = token.hasFields();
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
    size_t outer = open.size();
    openBracket(at++);
    bool inSpec = false;
    while (at < text.size()) {
      char byte = text[at];
      bool isOutermost = open.size() == outer + 1;
      if (isOutermost &&
          (byte == '}' || (inSpec && lookingAt(quotes)) || (isLineEnd(byte) && quotes.size() == 1)))
        break;
      inSpec |= isOutermost && (byte == ':' || (byte == '!' && !lookingAt("!=")));
      if (inSpec && takeSlot(Place::FormatSpec))
        continue;
      if (inSpec && byte == '{')
        readField(quotes, depth);
      else if (inSpec || (isOutermost && closers.has(byte)))
        ++at;
      else
        readToken(depth);
    }
    size_t begin = std::exchange(at, at + (lookingAt("}") ? 1 : 0));
    while (open.size() > outer)
      closeBracket(begin);
  }

  StringRef text;
  ArrayRef<Slot> slots;
  PythonSource source;
  /// The indices of the brackets that are open.
  SmallVector<size_t, 16> open;
  /// The index of the first token of the statement that is being read.
  size_t statement = 0;
  size_t nextSlot = 0;
  size_t at = 0;
};

} // namespace

size_t PythonSource::startOfOperand(size_t last) const {
  const PythonSource &source = *this;
  // Each call of a long chain asks for its start, which must not take quadratic time.
  constexpr size_t longestChain = 32;
  for (size_t index = last, links = 0;; ++links) {
    if (links == longestChain)
      return index;
    if (source[index].isOneOf({")", "]"})) {
      index = source[index].partner;
      if (source[index - 1].kind != Kind::Name && !source[index - 1].isOneOf({")", "]"}))
        return index;
      --index;
    } else if (index > 1 && source[index - 1].is(".")) {
      index -= 2;
    } else {
      return index;
    }
  }
}

size_t PythonSource::find(TokenSpan span, std::initializer_list<StringRef> words) const {
  for (size_t index = span.begin; index < span.end; index = after(index))
    if (endsStatement(index) || tokens[index].isOneOf(words) ||
        tokens[index].isOneOf({")", "]", "}"}))
      return index;
  return span.end;
}

SmallVector<TokenSpan, 4> PythonSource::split(TokenSpan span, StringRef separator) const {
  SmallVector<TokenSpan, 4> parts;
  for (size_t end = 0; span.begin < span.end; span.begin = end + 1)
    if (end = find(span, {separator}); end > span.begin)
      parts.push_back({span.begin, end});
  return parts;
}

TokenSpan PythonSource::keywordArgument(TokenSpan arguments, StringRef name) const {
  for (TokenSpan argument : split(arguments, ","))
    if (argument.size() > 2 && tokens[argument.begin].is(name) &&
        tokens[argument.begin + 1].is("="))
      return {argument.begin + 2, argument.end};
  return {};
}

PythonSource lexPython(StringRef text, ArrayRef<Slot> slots) { return Lexer(text, slots).run(); }

} // namespace dialc
