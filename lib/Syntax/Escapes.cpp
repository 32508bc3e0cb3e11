#include "Syntax/Escapes.h"

#include "Basic/Text.h"

namespace dialc {

Reference referenceAt(StringRef text) {
  text = text.take_front(longestReference);
  StringRef rest = text;
  if (!rest.consume_front("&#")) {
#pragma GCC unroll 5
    for (const auto &[name, character] : entities)
      if (startsWith(text, name))
        return {name.size(), character};
    return {};
  }
  uint32_t point = 0;
  unsigned radix = rest.consume_front("x") ? 16 : 10;
  if (rest.consumeInteger(radix, point) || !rest.consume_front(";"))
    return {};
  if (point == 0 || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF))
    return {};
  return {text.size() - rest.size(), point};
}

void checkEscapes(const Item &step, Diagnostics &diagnostics) {
  if (step.descendantCount == 1 && !step.descendants().front().hasAmpersand)
    return;
  StringRef reference;
  Range referenceRange;
  std::optional<Range> raw;
  bool followsTag = false;
  for (const Item &piece : step.children()) {
    // `<a><![CDATA[x]]></a>` in a command is the command's own XML, or else an escape.
    if (piece.tag == Tag::CData && raw && followsTag && reference.empty()) {
      reference = "<![CDATA[";
      referenceRange = {piece.range.begin, piece.range.begin + reference.size()};
    }
    followsTag = endsWith(piece.text, ">");
    if (piece.tag != Tag::Text)
      continue;
    auto rangeAt = [&](size_t at, size_t size) {
      return Range(piece.range.begin + at, piece.range.begin + at + size);
    };
    for (size_t at = piece.text.find('&'); at != npos; at = piece.text.find('&', at + 1)) {
      size_t size = referenceAt(piece.text.substr(at)).size;
      if (size == 0 && !raw) {
        raw = rangeAt(at, 1);
      } else if (size > 0 && reference.empty()) {
        reference = piece.text.substr(at, size);
        referenceRange = rangeAt(at, size);
      }
    }
    if (size_t at = piece.text.find('<'); at != npos && !raw)
      raw = rangeAt(at, 1);
  }
  if (!raw || reference.empty())
    return;
  Diagnostic &ambiguous =
      diagnostics
          .report(Code::AmbiguousEscape, referenceRange,
                  quote(reference) + " may be an escape or part of the command")
          .withNote(*raw, "this character is not escaped")
          .withHelp("write the command exactly as it should run, inside <![CDATA[…]]>");
  if (const Item &only = step.descendants().front();
      step.descendantCount == 1 && !only.text.contains("]]>"))
    ambiguous.withFix(Safety::Guess, {only.range.begin, only.range.begin}, "<![CDATA[")
        .withFix(Safety::Guess, {only.range.end, only.range.end}, "]]>");
}

} // namespace dialc
