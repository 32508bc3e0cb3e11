#include "Basic/JsonWriter.h"

#include "Basic/Text.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"

namespace dialc {

void writeJsonString(raw_ostream &out, StringRef text) {
  out << '"';
  size_t written = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = text[at];
    if (byte >= ' ' && byte < 0x7F && byte != '"' && byte != '\\')
      continue;
    bool legal = byte < 0x80 || llvm::isLegalUTF8Sequence(text.bytes_begin() + at, text.bytes_end());
    // C1 controls are escaped too, since JSON is also read on terminals.
    bool c1 = legal && byte == 0xC2 && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    if (byte >= 0x80 && legal && !c1) {
      at += llvm::getNumBytesForUTF8(byte) - 1;
      continue;
    }
    out << text.slice(written, at);
    if (!legal)
      out << "\uFFFD";
    else if (size_t known = StringRef("\"\\\n\t\r").find(text[at]); known != npos)
      out << '\\' << "\"\\ntr"[known];
    else
      out << "\\u" << llvm::format_hex_no_prefix(c1 ? text.bytes_begin()[++at] : byte, 4);
    written = at + 1;
  }
  out << text.substr(written) << '"';
}

void JsonWriter::string(StringRef text) {
  writeJsonString(rawValueBegin(), text);
  rawValueEnd();
}

void JsonWriter::number(uint64_t number) {
  rawValueBegin() << number;
  rawValueEnd();
}

} // namespace dialc
