#include "Basic/Text.h"

#include "Basic/Scan.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"

#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

namespace dialc {
namespace {

/// Calls `visit` with the bytes and the code point of each character, but with a whole run of
/// printable ASCII at once, as if it were a space.
template <typename Visit> void forEachCharacter(StringRef text, Visit visit) {
  for (size_t at = 0; at < text.size();) {
    size_t end = skipPrintableAscii(text, at);
    Character character = end > at ? Character{text.slice(at, end), ' '} : decodeAt(text, at);
    visit(character.bytes, character.point);
    at += character.bytes.size();
  }
}

bool misleadsTerminal(char32_t point) {
  auto within = [&](char32_t first, char32_t last) { return first <= point && point <= last; };
  bool control = point < 0x20 || within(0x7F, 0x9F);
  bool reorders = point == 0x61C || within(0x200E, 0x200F) || within(0x2028, 0x202E);
  bool hidden =
      point == 0x200B || within(0x2060, 0x2069) || point == 0xFEFF || within(0xE0000, 0xE007F);
  return control || reorders || hidden;
}

} // namespace

Character decodeAt(StringRef text, size_t at) {
  if (at >= text.size())
    return {{}, Character::invalid};
  rapidjson::MemoryStream bytes(text.data() + at, text.size() - at);
  unsigned point = 0;
  if (!rapidjson::UTF8<>::Decode(bytes, &point))
    return {text.substr(at, 1), Character::invalid};
  return {{text.data() + at, bytes.Tell()}, point};
}

bool isUtf8(StringRef text) {
  const llvm::UTF8 *start = text.bytes_begin();
  return llvm::isLegalUTF8String(&start, text.bytes_end()) != 0;
}

size_t findNonXml(StringRef text) {
  for (size_t at = skipPrintableAscii(text, 0); at < text.size();) {
    Character character = decodeAt(text, at);
    if (!isXmlCharacter(character.point))
      return at;
    at = skipPrintableAscii(text, at + character.bytes.size());
  }
  return npos;
}

std::string replaceNonXml(StringRef text, function_ref<std::string(StringRef)> replacement) {
  std::string result;
  for (size_t at = findNonXml(text); at != npos; at = findNonXml(text)) {
    StringRef character = characterAt(text, at);
    result += text.take_front(at).str() + replacement(character);
    text = text.drop_front(at + character.size());
  }
  result += text;
  return result;
}

bool endsInQuotes(StringRef command) {
  char open = 0;
  for (size_t at = 0; at < command.size(); at += command[at] == '\\' && open != '\'' ? 2 : 1)
    if ((command[at] == '\'' || command[at] == '"') && (open == 0 || open == command[at]))
      open = open == 0 ? command[at] : '\0';
  return open != 0;
}

std::string replaceAll(StringRef text, StringRef from, StringRef to) {
  std::string result;
  for (size_t at = text.find(from); at != npos; at = text.find(from)) {
    result.append(text.take_front(at)).append(to);
    text = text.drop_front(at + from.size());
  }
  return std::move(result.append(text));
}

std::string percentEncode(StringRef text, StringRef kept) {
  std::string encoded;
  for (const char &byte : text) {
    if (llvm::isAlnum(byte) || StringRef("-._~").contains(byte) || kept.contains(byte))
      encoded += byte;
    else
      encoded += "%" + llvm::toHex(StringRef(&byte, 1));
  }
  return encoded;
}

std::string percentDecode(StringRef text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    uint8_t byte = text[at];
    if (byte == '%' && at + 2 < text.size() &&
        llvm::tryGetHexFromNibbles(text[at + 1], text[at + 2], byte))
      at += 2;
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

std::string excerpt(StringRef text, size_t limit) {
  text = trimBlanks(text);
  std::string line;
  line.reserve(std::min(text.size(), limit + 8));
  size_t at = 0;
  for (size_t count = 0; at < text.size() && (count < limit || isContinuationByte(text[at]));) {
    count += isContinuationByte(text[at]) ? 0 : 1;
    line += isBlank(text[at]) ? ' ' : text[at];
    at = isBlank(text[at]) ? skipBlanks(text, at) : at + 1;
  }
  return std::move(line.append(at < text.size() ? "…" : ""));
}

std::string printed(function_ref<void(raw_ostream &)> write) {
  std::string text;
  appendPrinted(text, write);
  return text;
}

void appendPrinted(std::string &text, function_ref<void(raw_ostream &)> write) {
  // Unbuffered, as LLVM makes it, a stream takes a virtual call for each character.
  struct BufferedStream : llvm::raw_string_ostream {
    explicit BufferedStream(std::string &text) : raw_string_ostream(text) {
      SetBuffer(buffer.data(), buffer.size());
    }
    std::array<char, 1 << 14> buffer;
  } out(text);
  write(out);
  out.flush();
}

double parseDouble(StringRef text) {
  // Emscripten's library has no from_chars for a double.
  static const locale_t plain = newlocale(LC_NUMERIC_MASK, "C", nullptr);
  return strtod_l(text.str().c_str(), nullptr, plain);
}

std::string formatDouble(double number) {
  // The tables of to_chars would be a tenth of the WebAssembly module.
  std::string text = std::isfinite(number) ? nlohmann::json(number).dump() : "inf";
  return endsWith(text, ".0") ? text.substr(0, text.size() - 2) : text;
}

raw_ostream &operator<<(raw_ostream &out, Decimal number) {
  std::array<char, std::numeric_limits<int64_t>::digits10 + 2> digits;
  char *end = std::to_chars(digits.data(), digits.data() + digits.size(), number.value).ptr;
  for (char digit : llvm::make_range(digits.data(), end))
    out << digit;
  return out;
}

std::string shorten(StringRef text, size_t limit) {
  if (text.size() <= limit)
    return text.str();
  size_t end = 0;
  for (size_t count = 0; count < limit && end < text.size(); ++count)
    end += llvm::isASCII(text[end]) ? 1 : characterAt(text, end).size();
  return end == text.size() ? text.str() : text.take_front(end).str() + "…";
}

std::string quote(StringRef text) {
  constexpr size_t limit = 80;
  // With room for the words around it, the message that is built on this needs no second block.
  constexpr size_t roomForWords = 64;
  std::string quoted;
  quoted.reserve(std::min(text.size(), limit) + roomForWords);
  quoted += '\'';
  text.size() <= limit ? quoted.append(text) : quoted.append(shorten(text, limit));
  quoted += '\'';
  return quoted;
}

std::string listOf(ArrayRef<std::string> items, StringRef conjunction) {
  if (items.size() < 2)
    return llvm::join(items, "");
  return (llvm::join(items.drop_back(), ", ") + " " + conjunction + " " + items.back()).str();
}

std::string countOf(size_t count, StringRef noun) {
  return (Twine(count) + " " + noun + (count == 1 ? "" : "s")).str();
}

std::string printable(StringRef text) {
  if (isPrintableAscii(text))
    return text.str();
  std::string shown;
  shown.reserve(text.size());
  forEachCharacter(text, [&](StringRef bytes, char32_t point) {
    if (point == Character::invalid) {
      shown += "<" + llvm::toHex(bytes) + ">";
    } else if (misleadsTerminal(point)) {
      std::string digits = llvm::utohexstr(point);
      shown += "<U+" + std::string(4 - std::min<size_t>(4, digits.size()), '0') + digits + ">";
    } else {
      shown += bytes;
    }
  });
  return shown;
}

std::string printableLines(StringRef text) {
  std::string shown;
  for (StringRef line : llvm::split(text, '\n')) {
    line.consume_back("\r");
    shown.append(printableLine(line)).push_back('\n');
  }
  shown.pop_back();
  return shown;
}

size_t displayWidth(StringRef text) {
  size_t total = 0;
  forEachCharacter(text, [&](StringRef bytes, char32_t point) {
    // LLVM 14's tables give emoji one column or none; terminals give them two.
    bool emoji = point >= 0x1F300 && point <= 0x1FAFF;
    int width =
        point < 0x80 ? static_cast<int>(bytes.size()) : llvm::sys::unicode::columnWidthUTF8(bytes);
    total += emoji ? 2 : (width < 0 ? 1 : width);
  });
  return total;
}

} // namespace dialc
