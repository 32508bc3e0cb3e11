#include "Syntax/StartTag.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

/// The first offset from `at` that has `mark`, or a byte that may need decoding.
[[gnu::always_inline]] inline size_t skipPlainValue(StringRef text, size_t at, int8_t mark) {
  return findByte(text, at,
                  [=](auto byte) { return byte == mark || byte == '&' || (byte & ~0x1F) == 0; });
}

bool isCurlyQuote(StringRef character) {
  return llvm::is_contained(ArrayRef<StringRef>{"“", "”", "„", "‘", "’", "«", "»"}, character);
}

class StartTagReader {
public:
  StartTagReader(StringRef text, const TagHead &head, Tree &tree, Diagnostics &diagnostics,
                 StartTag &tag)
      : text(text), head(head), tree(tree), diagnostics(diagnostics), tag(tag),
        at(head.nameRange().end) {}

  void read() {
    for (readPlainAttributes(); !readEnd(); readPlainAttributes())
      readAttribute();
    tag.end = at;
  }

private:
  bool lookingAt(std::string_view prefix) const {
    return text.size() - at >= prefix.size() &&
           std::string_view(text.data() + at, prefix.size()) == prefix;
  }
  Range here() const { return {at, at + characterAt(text, at).size()}; }

  bool isEnd(size_t offset) const {
    tag.dependsOnEnd |= offset >= text.size();
    return offset >= text.size();
  }

  bool endsValue(size_t offset) const {
    return isEnd(offset) || isBlank(text[offset]) || text[offset] == '>' ||
           (text[offset] == '/' && (isEnd(offset + 1) || text[offset + 1] == '>'));
  }

  bool startsAttribute(size_t offset) const {
    size_t end = skipName(text, offset);
    size_t next = skipBlanks(text, end);
    return end > offset && !isEnd(next) && text[next] == '=';
  }

  size_t nextAngleBracket() const { return std::min(text.find_first_of("<>", at), text.size()); }

  /// Gives up on the rest of the tag.
  void skipRest() {
    tag.incomplete = true;
    size_t end = nextAngleBracket();
    at = end > at && startsWith(text.substr(end - 1), "/>") ? end - 1 : end;
  }

  /// Reads on while attributes are as nearly all are: in straight quotes, and with nothing to
  /// decode.
  void readPlainAttributes() {
    // A copy, which the compiler need not load again after each store.
    StringRef all = text;
    for (size_t next = at; next + 1 < all.size() && isBlank(all[next]); at = next) {
      size_t begin = isBlank(all[next + 1]) ? skipIndentation(all, next) : next + 1;
      size_t equals = skipName(all, begin);
      char mark =
          equals > begin && equals + 1 < all.size() && all[equals] == '=' ? all[equals + 1] : '\0';
      if (mark != '"' && mark != '\'')
        return;
      // With a constant mark, the search need not wait for its byte to be loaded.
      Range value(equals + 2, mark == '"' ? skipPlainValue(all, equals + 2, '"')
                                          : skipPlainValue(all, equals + 2, '\''));
      next = value.end + 1;
      if (next + 1 >= all.size() || all[value.end] != mark || !endsValue(next))
        return;
      add({begin, equals}, value, slice(value), next);
    }
  }

  bool readEnd() {
    size_t afterLast = at;
    at = skipBlanks(text, at);
    if (lookingAt(">")) {
      ++at;
    } else if (lookingAt("/>")) {
      at += 2;
      tag.selfClosing = true;
    } else if (at == text.size() || text.substr(at) == "/") {
      at = text.size();
      tag.truncated = tag.incomplete = tag.dependsOnEnd = true;
    } else if (lookingAt("<")) {
      if (!tag.incomplete)
        diagnostics.report(Code::Syntax, head.nameRange(), head.spelling() + " lacks its '>'")
            .withHelp("end the tag with '>' or '/>'")
            .withFix(Safety::Guess, {afterLast, afterLast}, ">");
      tag.incomplete = true;
    } else {
      return false;
    }
    return true;
  }

  void readAttribute() {
    Range name(at, skipName(text, at));
    if (name.size() == 0)
      return readStrayCharacter();
    at = skipBlanks(text, name.end);
    if (at == text.size())
      return;
    if (!lookingAt("="))
      return readBareName(name);
    at = skipBlanks(text, at + 1);
    if (lookingAt("\"") || lookingAt("'"))
      readQuoted(name);
    else if (lookingAt("\\\""))
      readBackslashQuoted(name);
    else if (isCurlyQuote(characterAt(text, at)))
      readCurlyQuoted(name);
    else if (at < text.size())
      readUnquoted(name);
  }

  void readStrayCharacter() {
    StringRef character = characterAt(text, at);
    bool wideBlank = character == "\u00A0" || character == "\u202F" || character == "\u3000";
    Diagnostic &stray = diagnostics.report(
        Code::Syntax, here(),
        (wideBlank ? "a no-break or wide space" : quote(character)) + " cannot stand in a tag");
    if (wideBlank || character == ",") {
      stray.withHelp("separate attributes with a plain space").withFix(Safety::Safe, here(), " ");
      at = here().end;
      return;
    }
    stray.withHelp("write each attribute as name=\"value\", and end the tag with '>' or '/>'");
    skipRest();
  }

  void readBareName(Range name) {
    diagnostics.report(Code::Syntax, name, "attribute " + quote(slice(name)) + " has no value")
        .withHelp("write " + shorten(slice(name), 80) +
                  "=\"…\", or end the tag with '>' if this word is text");
    if (startsAttribute(at))
      tag.incomplete = true;
    else
      skipRest();
  }

  void readQuoted(Range name) {
    char mark = text[at];
    size_t begin = ++at;
    size_t end = text.find(mark, begin);
    if (!isEnd(end) && (endsValue(end + 1) || text[end + 1] == ',' || text[end + 1] == '<' ||
                        startsWith(text.substr(end + 1), "\u00A0"))) {
      at = end + 1;
      return add(name, {begin, end});
    }
    StringRef value = text.slice(begin, end);
    if (end == npos && !value.contains("</") && !value.contains("/>")) {
      at = text.size();
    } else if (end == npos || endsWith(value.rtrim(), "=") || value.contains("</")) {
      diagnostics
          .report(Code::Syntax, {begin - 1, begin},
                  "the value of " + quote(slice(name)) + " is never closed")
          .withHelp("end the value with a straight " + Twine(mark));
      skipRest();
    } else if (startsAttribute(end + 1)) {
      at = end + 1;
      add(name, {begin, end});
      diagnostics.report(Code::Syntax, here(), "no space separates these attributes")
          .withHelp("put a space between them")
          .withFix(Safety::Safe, {at, at}, " ");
    } else {
      at = end;
      diagnostics.report(Code::Syntax, here(), "this quote ends the value of " + quote(slice(name)))
          .withHelp(Twine("write a quote inside the value as ") +
                    (mark == '"' ? "&quot;" : "&apos;") + "; a backslash escapes nothing");
      skipRest();
    }
  }

  void readBackslashQuoted(Range name) {
    diagnostics
        .report(Code::Syntax, {at, at + 2},
                "a backslash stands before the value of " + quote(slice(name)))
        .withHelp("if this reply is still a JSON string, decode it first; else drop the backslash");
    skipRest();
  }

  void readCurlyQuoted(Range name) {
    Range opener = here();
    auto closes = [&] {
      return (isCurlyQuote(characterAt(text, at)) || lookingAt("\"")) && endsValue(here().end);
    };
    at = opener.end;
    while (!isEnd(at) && !closes() && !isLineEnd(text[at]) && !lookingAt("<"))
      at = here().end;
    bool closed = at < text.size() && closes();
    Range value(opener.end, at);
    Diagnostic &curly = diagnostics
                            .report(Code::Syntax, closed ? Range(opener.begin, here().end) : opener,
                                    "the value of " + quote(slice(name)) + " is in curly quotes")
                            .withHelp("use straight quotes: \"…\"");
    if (!closed) {
      at = opener.end;
      return skipRest();
    }
    if (!slice(value).contains('"') && !slice(value).contains('='))
      curly.withFix(Safety::Safe, opener, "\"").withFix(Safety::Safe, here(), "\"");
    at = here().end;
    add(name, value);
  }

  void readUnquoted(Range name) {
    size_t begin = at;
    while (!endsValue(at) && !lookingAt("<"))
      ++at;
    if (at == text.size())
      return;
    Range value(begin, at);
    Diagnostic &unquoted = diagnostics
                               .report(Code::Syntax, value.size() ? value : name,
                                       "the value of " + quote(slice(name)) + " is not in quotes")
                               .withHelp("write " + shorten(slice(name), 80) + "=\"…\"");
    // In `observe=a b`, the value may be one name or two.
    size_t next = skipBlanks(text, at);
    bool certain = value.size() > 0 && slice(value).find_first_of("\"'=") == npos &&
                   (endsValue(next) || startsAttribute(next));
    if (!certain)
      return skipRest();
    unquoted.withFix(Safety::Safe, value, "\"" + slice(value) + "\"");
    add(name, value);
  }

  void add(Range name, Range written) {
    StringRef value = slice(written);
    bool isPlain = skipPlainValue(value, 0, '&') == value.size();
    add(name, written, isPlain ? value : tree.keep(decodeAttribute(value)), at);
  }

  /// `end` is after the closing quote.
  [[gnu::always_inline]] void add(Range name, Range written, StringRef value, size_t end) {
    // Only a name whose bit is taken can be a repeat.
    uint64_t bit = uint64_t{1} << (name.size() * 5 + text.bytes_begin()[name.end - 1]) % 64;
    if ((std::exchange(nameBits, nameBits | bit) & bit) == 0 &&
        tag.attributes.size() < maxAttributes) {
      // Built in place, for the reason that Tree::open gives.
      tag.attributes.resize_for_overwrite(tag.attributes.size() + 1);
      tag.attributes.back() = {slice(name), value, name, written};
      return;
    }
    Attribute attribute{slice(name), value, name, written};
    if (Diagnostic *repeat = addAttribute(tag.attributes, attribute, diagnostics))
      repeat->withFix(Safety::Safe, {removalRange(attribute, text).begin, end}, "");
  }

  StringRef slice(Range range) const { return {text.data() + range.begin, range.size()}; }

  StringRef text;
  const TagHead &head;
  Tree &tree;
  Diagnostics &diagnostics;
  StartTag &tag;
  size_t at;
  uint64_t nameBits = 0;
};

} // namespace

StartTag readStartTag(StringRef text, const TagHead &head, Tree &tree, Diagnostics &diagnostics) {
  StartTag tag;
  StartTagReader(text, head, tree, diagnostics, tag).read();
  return tag;
}

Diagnostic *addAttribute(SmallVectorImpl<Attribute> &attributes, const Attribute &attribute,
                         Diagnostics &diagnostics) {
  if (attributes.size() > maxAttributes)
    return nullptr;
  for (const Attribute &earlier : attributes) {
    if (earlier.name != attribute.name)
      continue;
    bool isList = attribute.name == "observe" || attribute.name == "yield";
    Diagnostic &repeat =
        diagnostics
            .report(Code::Syntax, attribute.nameRange, quote(attribute.name) + " is repeated")
            .withNote(earlier.nameRange, "it is first given here")
            .withHelp(isList ? "give it once, with all of its names" : "keep one of the two");
    return earlier.value == attribute.value ? &repeat : nullptr;
  }
  if (attributes.size() == maxAttributes)
    diagnostics
        .report(Code::Limit, attribute.nameRange,
                "this element has more than " + Twine(maxAttributes) + " attributes")
        .withHelp("put data in a payload");
  attributes.push_back(attribute);
  return nullptr;
}

} // namespace dialc
