#include "Syntax/TagScanner.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Blanks and punctuation outside ASCII, which word processors put where plain ones were typed.
bool isWidePunctuation(StringRef character) {
  return startsWith(character, "\xC2") || startsWith(character, "\xE2") ||
         startsWith(character, "\xE3\x80") || character == "\xEF\xBB\xBF";
}

} // namespace

size_t skipWideName(StringRef text, size_t at) {
  while (at < text.size() && !llvm::isASCII(text[at]) && !isWidePunctuation(characterAt(text, at)))
    at = skipAsciiName(text, at + characterAt(text, at).size());
  return at;
}

bool TagHead::isDial() const {
  if (tag != Tag::Unknown)
    return tag != Tag::Step && tag != Tag::Wuce && tag != Tag::WuceStep;
  // `sort <dial-log.txt` reads a file.
  return startsWithAnyCase(name, "dial-") && !name.contains('.');
}

std::string TagHead::spelling() const { return (closes ? "</" : "<") + shorten(name, 80) + ">"; }

TagHead TagScanner::headAt(size_t at) const {
  // The bound keeps it cheap to ask again and again about a long word after a `<`.
  constexpr size_t longestName = 256;
  bool closes = at + 1 < known.size() && known[at + 1] == '/';
  size_t begin = at + (closes ? 2 : 1);
  size_t end = skipName(known.take_front(begin + longestName + 4), begin);
  if (end - begin > longestName)
    return {at};
  if (awaits(end))
    return {.begin = at, .isUnsettled = true};
  if (end == begin)
    return {at};
  StringRef name = known.slice(begin, end);
  if (end < known.size()) {
    char next = known[end];
    if (next != '>' && !isBlank(next) && next != '/' && next != '<' && llvm::isASCII(next))
      return {at};
  }
  return {at, name, tagNamed(name), closes};
}

size_t TagScanner::find(Tag tag, bool closes, size_t from) {
  uint32_t &cursor = (closes ? endTagCursors : startTagCursors)[std::to_underlying(tag)];
  for (size_t at = known.find('<', std::max<size_t>(from, cursor)); at != npos;
       at = known.find('<', at + 1)) {
    cursor = at;
    if (awaits(at + 1))
      return unsettled;
    if (startsWith(known.substr(at), "</") != closes)
      continue;
    if (TagHead head = headAt(at); head.isUnsettled || head.tag == tag)
      return head.isUnsettled ? unsettled : at;
  }
  cursor = known.size();
  return notFound();
}

size_t TagScanner::endOf(StringRef closer, size_t from, size_t &cursor) const {
  size_t found = known.find(closer, std::max(from, cursor));
  cursor = found != npos ? found : known.size() - closer.size();
  return found != npos ? found + closer.size() : notFound();
}

} // namespace dialc
