#include "Files/Input.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <iconv.h>

namespace dialc {
namespace {

struct Converted {
  std::string text;
  bool known = true;
  /// If not, `text` is what came before the first bytes that could not be converted.
  bool complete = true;
};

Converted convert(StringRef text, const std::string &from, const std::string &to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1)
    return {.known = false, .complete = false};
  Converted result;
  char *in = const_cast<char *>(text.data());
  for (size_t left = text.size(); left > 0 && result.complete;) {
    std::array<char, 1 << 14> buffer;
    char *out = buffer.data();
    size_t room = buffer.size();
    result.complete = iconv(converter, &in, &left, &out, &room) != npos || errno == E2BIG;
    result.text.append(buffer.data(), out);
  }
  iconv_close(converter);
  return result;
}

std::optional<Encoding> markedEncoding(StringRef bytes) {
  static constexpr std::pair<const char *, StringRef> marks[] = {{"UTF-8", utf8ByteOrderMark},
                                                                 {"UTF-32LE", {"\xFF\xFE\0\0", 4}},
                                                                 {"UTF-32BE", {"\0\0\xFE\xFF", 4}},
                                                                 {"UTF-16LE", {"\xFF\xFE", 2}},
                                                                 {"UTF-16BE", {"\xFE\xFF", 2}}};
  for (const auto &[name, mark] : marks)
    if (bytes.startswith(mark))
      return Encoding{name, mark};
  return std::nullopt;
}

/// A view of the encoding's name in the XML declaration; empty if there is none.
StringRef declaredEncoding(StringRef bytes) {
  StringRef start = bytes.take_front(256).ltrim();
  if (!start.startswith("<?xml"))
    return {};
  StringRef value = start.split("?>").first.split("encoding").second.ltrim(" \t\r\n=\"'");
  return value.take_while([](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
}

} // namespace

Input decodeInput(Source source) {
  StringRef bytes = source.text;
  StringRef declared;
  if (std::optional<Encoding> marked = markedEncoding(bytes)) {
    source.encoding = *marked;
    source.text = bytes = bytes.drop_front(marked->byteOrderMark.size());
  } else if (declared = declaredEncoding(bytes);
             // A declaration that reads as ASCII is in none of the wide encodings, whatever it
             // says.
             !declared.empty() && !declared.startswith_insensitive("UTF")) {
    source.encoding.name = declared.str();
  }
  if (source.encoding.name == "UTF-8")
    return checkedInput(std::move(source));

  Converted converted = convert(bytes, source.encoding.name, "UTF-8");
  if (!converted.known) {
    size_t at = declared.empty() ? 0 : declared.data() - bytes.data();
    Input input{std::move(source)};
    input.faults
        .report(Code::Encoding, {at, at + declared.size()},
                "unknown encoding " + quote(input.source.encoding.name))
        .withHelp("save the file as UTF-8, and declare that");
    return input;
  }
  size_t end = converted.text.size();
  source.hold(std::move(converted.text));
  Input input = checkedInput(std::move(source));
  if (!converted.complete && input.faults.empty())
    input.faults
        .report(Code::Encoding, {end, end},
                "the bytes that follow are not valid " + input.source.encoding.name)
        .withHelp("save the file as UTF-8, and declare that");
  return input;
}

std::optional<std::string> encode(StringRef text, const std::string &encoding) {
  Converted converted = convert(text, "UTF-8", encoding);
  return converted.complete ? std::optional(std::move(converted.text)) : std::nullopt;
}

} // namespace dialc
