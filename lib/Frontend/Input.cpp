#include "Frontend/Input.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace dialc {
namespace {

/// The offset of the first byte that is NUL or no UTF-8, or npos.
size_t findInvalidByte(StringRef text) {
  for (size_t at = 0;
       (at = findByte(text, at, [](auto byte) { return byte <= 0; })) < text.size();) {
    Character character = decodeAt(text, at);
    if (character.point == 0 || character.point == Character::invalid)
      return at;
    at += character.bytes.size();
  }
  return npos;
}

} // namespace

Input oversizedInput(std::string name) {
  Input input{{.name = std::move(name)}};
  input.faults
      .report(Code::Limit, {}, "the input is larger than " + Twine(maxSourceBytes >> 20) + " MiB")
      .withHelp("split it; for a log of replies, use 'dialc check --jsonl'");
  return input;
}

Input checkedInput(Source source, InputKind kind) {
  if (source.text.size() > maxSourceBytes)
    return oversizedInput(std::move(source.name));
  if (source.encoding.name == "UTF-8" && source.encoding.byteOrderMark.empty() &&
      source.text.consume_front(utf8ByteOrderMark))
    source.encoding.byteOrderMark = utf8ByteOrderMark;
  Input input{.source = std::move(source), .kind = kind};
  StringRef text = input.source.text;
  size_t at = findInvalidByte(text);
  if (at == npos)
    return input;
  if (text[at] == '\0')
    input.faults.report(Code::Encoding, {at, at + 1}, "the text holds a NUL byte")
        .withHelp("save the file as UTF-8; UTF-16 needs a byte-order mark");
  else
    input.faults
        .report(Code::Encoding, {at, at + 1},
                "byte 0x" + llvm::toHex(text.substr(at, 1)) + " is not valid UTF-8 here")
        .withHelp(at + llvm::getNumBytesForUTF8(text[at]) > text.size()
                      ? "the input may have been cut off; else save it as UTF-8"
                      : "save the file as UTF-8, or name its encoding in an XML declaration");
  return input;
}

} // namespace dialc
