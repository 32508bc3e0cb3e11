#include "Syntax/TagScanner.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr ByteSet
    asciiNameBytes("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_:.");

/// Blanks and punctuation outside ASCII, which word processors put where plain ones were typed.
bool isWidePunctuation(StringRef character) {
  return character.startswith("\xC2") || character.startswith("\xE2") ||
         character.startswith("\xE3\x80") || character == "\xEF\xBB\xBF";
}

} // namespace

size_t skipName(StringRef text, size_t at) {
  if (at < text.size() && (llvm::isDigit(text[at]) || text[at] == '-' || text[at] == '.'))
    return at;
  for (;; at += characterAt(text, at).size()) {
    at = asciiNameBytes.skip(text, at);
    if (at >= text.size() || llvm::isASCII(text[at]) || isWidePunctuation(characterAt(text, at)))
      return at;
  }
}

bool TagHead::isDial() const {
  if (tag != Tag::Unknown)
    return tag != Tag::Step && tag != Tag::Wuce && tag != Tag::WuceStep;
  // `sort <dial-log.txt` reads a file.
  return name.startswith_insensitive("dial-") && !name.contains('.');
}

std::string TagHead::spelling() const { return (closes ? "</" : "<") + shorten(name, 80) + ">"; }

TagHead TagScanner::headAt(size_t at) const {
  bool closes = at + 1 < text.size() && text[at + 1] == '/';
  size_t begin = at + (closes ? 2 : 1);
  size_t end = skipName(text, begin);
  if (end == begin)
    return {at};
  StringRef name = text.slice(begin, end);
  if (end < text.size()) {
    char next = text[end];
    if (next != '>' && !isBlank(next) && next != '/' && next != '<' && llvm::isASCII(next))
      return {at};
  }
  return {at, name, tagNamed(name), closes};
}

size_t TagScanner::find(Tag tag, bool closes, size_t from) {
  size_t &next = (closes ? nextEndTag : nextStartTag)[static_cast<size_t>(tag)];
  if (next > from)
    return next;
  for (next = text.find('<', from); next != npos; next = text.find('<', next + 1))
    if (text.substr(next).startswith("</") == closes && headAt(next).tag == tag)
      break;
  return next;
}

size_t TagScanner::commentEnd(size_t at) {
  size_t from = at + StringRef("<!--").size();
  if (nextCommentCloser < from)
    nextCommentCloser = text.find("-->", from);
  return nextCommentCloser == npos ? npos : nextCommentCloser + StringRef("-->").size();
}

} // namespace dialc
