#include "Basic/Text.h"
#include "Syntax/Escapes.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

size_t countNonBlank(StringRef text) { return text.size() - llvm::count_if(text, isBlank); }

/// The offset of the byte that `count` others come before, blanks aside.
size_t findNonBlank(StringRef text, size_t count) {
  size_t at = skipBlanks(text, 0);
  for (; count > 0 && at < text.size(); --count)
    at = skipBlanks(text, at + 1);
  return at;
}

/// How many bytes of the source, from `offset`, make one decoded byte or character.
size_t writtenSize(const Item &element, size_t offset) {
  for (const Item &piece : element.children())
    if (piece.tag == Tag::Text && piece.range.contains({offset, offset + 1}))
      if (StringRef rest = piece.text.substr(offset - piece.range.begin); startsWith(rest, "&"))
        return std::max<size_t>(referenceAt(rest).size, 1);
  return 1;
}

} // namespace

Range sourceRange(const Item &element, Range inValue) {
  // Layout changes only blanks, so the other bytes of the two texts pair up.
  std::string valueBuffer;
  StringRef value = textValue(element, valueBuffer);
  size_t before = countNonBlank(value.take_front(inValue.begin));
  size_t within = countNonBlank(value.slice(inValue.begin, inValue.end));
  if (element.firstChild(Tag::Value) || before == countNonBlank(value))
    return textRange(element);
  std::string decodedBuffer;
  StringRef decoded = decodedText(element, decodedBuffer);
  size_t begin = sourceOffset(element, findNonBlank(decoded, before));
  if (within == 0)
    return {begin, begin};
  size_t last = sourceOffset(element, findNonBlank(decoded, before + within - 1));
  return {begin, last + writtenSize(element, last)};
}

} // namespace dialc
