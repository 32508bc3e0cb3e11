#include "Basic/JsonWriter.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"

#include "llvm/Support/Format.h"

namespace dialc {
namespace {

size_t skipPlain(StringRef text, size_t at) { return skipPrintableAscii<'"', '\\'>(text, at); }

} // namespace

std::string unicodeEscape(char32_t point, bool upperCase) {
  if (point > 0xFFFF)
    return unicodeEscape(0xD800 + ((point - 0x10000) >> 10), upperCase) +
           unicodeEscape(0xDC00 + (point & 0x3FF), upperCase);
  return printed(
      [&](raw_ostream &out) { out << "\\u" << llvm::format_hex_no_prefix(point, 4, upperCase); });
}

void writeJsonString(raw_ostream &out, StringRef text) {
  out << '"';
  size_t written = 0;
  for (size_t at = skipPlain(text, 0); at < text.size(); at = skipPlain(text, at)) {
    Character character = decodeAt(text, at);
    char32_t point = character.point;
    at += character.bytes.size();
    if (point >= 0xA0 && point != Character::invalid && isXmlCharacter(point))
      continue;
    out << text.slice(written, at - character.bytes.size());
    written = at;
    if (point == Character::invalid)
      out << "\uFFFD";
    else if (size_t known = StringRef("\"\\\n\t\r").find(character.bytes[0]); known != npos)
      out << '\\' << "\"\\ntr"[known];
    else
      out << unicodeEscape(point);
  }
  out << text.substr(written) << '"';
}

std::string jsonString(StringRef text) {
  return printed([&](raw_ostream &out) { writeJsonString(out, text); });
}

std::string jsonEscaped(StringRef text) {
  return StringRef(jsonString(text)).drop_front().drop_back().str();
}

std::string jsonObject(function_ref<void(JsonWriter &)> write) {
  return printed([&](raw_ostream &out) {
    JsonWriter json(out);
    json.object([&] { write(json); });
  });
}

} // namespace dialc
