#include "Files/Transcoding.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <iconv.h>

namespace dialc {
namespace {

/// Files that say Shift_JIS are written as Windows has it. By the standard's letter, the
/// backslashes and tildes of a command would be yen signs and overlines.
const char *iconvName(const std::string &encoding) {
  for (StringRef name : {"Shift_JIS", "Shift-JIS", "SJIS", "Windows-31J"})
    if (name.equals_insensitive(encoding))
      return "CP932";
  return encoding.c_str();
}

class Converter {
public:
  Converter(const std::string &from, const std::string &to)
      : handle(iconv_open(iconvName(to), iconvName(from))) {}
  Converter(const Converter &) = delete;
  ~Converter() {
    if (isKnown())
      iconv_close(handle);
  }

  bool isKnown() const { return reinterpret_cast<intptr_t>(handle) != -1; }

  /// Appends to `result`. Returns false at the first bytes that cannot be converted.
  bool convert(StringRef text, std::string &result) {
    char *in = const_cast<char *>(text.data());
    size_t left = text.size();
    bool isValid = true;
    while (left > 0 && isValid)
      isValid = step(&in, &left, result);
    // Some encodings hold a character back, in case an accent follows; others end on an escape.
    return step(nullptr, nullptr, result) && isValid;
  }

  std::optional<std::string> convert(StringRef text) {
    std::string result;
    return isKnown() && convert(text, result) ? std::optional(std::move(result)) : std::nullopt;
  }

private:
  bool step(char **in, size_t *left, std::string &result) {
    std::array<char, 1 << 14> buffer;
    char *out = buffer.data();
    size_t room = buffer.size();
    // musl writes a star for a character that the encoding lacks, and counts it.
    size_t replaced = iconv(handle, in, left, &out, &room);
    bool isValid = replaced == 0 || (replaced == npos && errno == E2BIG);
    result.append(buffer.data(), out);
    return isValid;
  }

  iconv_t handle;
};

/// The bytes that each occurrence of a character had, in order.
using Spellings = llvm::StringMap<std::vector<StringRef>>;

/// `text` is `bytes`, decoded. Nothing if a character's bytes mean nothing on their own.
std::optional<Spellings> spellingsOf(StringRef text, StringRef bytes, Converter &decoder) {
  constexpr size_t longestSpelling = 4;
  Spellings spellings;
  for (size_t at = 0; at < text.size();) {
    StringRef character = characterAt(text, at);
    size_t size = 1;
    while (decoder.convert(bytes.take_front(size)) != character.str())
      if (++size > longestSpelling)
        return std::nullopt;
    spellings[character].push_back(bytes.take_front(size));
    bytes = bytes.substr(size);
    at += character.size();
  }
  return spellings;
}

/// The text with each character spelt as it was the time before. Nothing if one with two spellings
/// was added or removed, since then it is not known which of them is which.
std::optional<std::string> respell(StringRef text, Spellings spellings, Converter &encoder) {
  llvm::StringMap<size_t> uses;
  std::string bytes;
  for (size_t at = 0; at < text.size();) {
    StringRef character = characterAt(text, at);
    const std::vector<StringRef> &known = spellings[character];
    if (size_t index = uses[character]++; !known.empty())
      bytes += known[std::min(index, known.size() - 1)];
    else if (!encoder.convert(character, bytes))
      return std::nullopt;
    at += character.size();
  }
  for (const auto &entry : spellings)
    if (const std::vector<StringRef> &known = entry.second;
        uses[entry.first()] != known.size() &&
        llvm::any_of(known, [&](StringRef spelling) { return spelling != known.front(); }))
      return std::nullopt;
  return bytes;
}

std::optional<Encoding> markedEncoding(StringRef bytes) {
  static constexpr std::pair<const char *, StringRef> marks[] = {{"UTF-8", utf8ByteOrderMark},
                                                                 {"UTF-32LE", {"\xFF\xFE\0\0", 4}},
                                                                 {"UTF-32BE", {"\0\0\xFE\xFF", 4}},
                                                                 {"UTF-16LE", {"\xFF\xFE", 2}},
                                                                 {"UTF-16BE", {"\xFE\xFF", 2}}};
  for (const auto &[name, mark] : marks)
    if (!bytes.empty() && bytes.front() == mark.front() && startsWith(bytes, mark))
      return Encoding{name, mark};
  return std::nullopt;
}

/// A view of the encoding's name in the XML declaration; empty if there is none.
StringRef declaredEncoding(StringRef bytes) {
  StringRef start = bytes.slice(skipBlanks(bytes.take_front(256), 0), 256);
  if (!startsWith(start, "<?xml"))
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
             !declared.empty() && !startsWithAnyCase(declared, "UTF")) {
    source.encoding.name = declared.str();
  }
  if (source.encoding.name == "UTF-8")
    return checkedInput(std::move(source));

  Converter decoder(source.encoding.name, "UTF-8");
  if (!decoder.isKnown()) {
    size_t at = declared.empty() ? 0 : declared.data() - bytes.data();
    Input input{std::move(source)};
    input.faults
        .report(Code::Encoding, {at, at + declared.size()},
                "unknown encoding " + quote(input.source.encoding.name))
        .withHelp("save the file as UTF-8, and declare that");
    return input;
  }
  std::string text;
  bool isComplete = decoder.convert(bytes, text);
  size_t end = text.size();
  source.encoding.original = std::make_shared<std::string>(bytes);
  source.hold(std::move(text));
  Input input = checkedInput(std::move(source));
  if (!isComplete && input.faults.empty())
    input.faults
        .report(Code::Encoding, {end, end},
                "the bytes that follow are not valid " + input.source.encoding.name)
        .withHelp("save the file as UTF-8, and declare that");
  return input;
}

Expected<std::string> encodeFile(StringRef text, const Encoding &encoding) {
  if (!encoding.original)
    return (encoding.byteOrderMark + text).str();
  Converter encoder("UTF-8", encoding.name);
  Converter decoder(encoding.name, "UTF-8");
  StringRef original = *encoding.original;
  std::optional<std::string> oldText = decoder.convert(original);
  if (oldText == text.str())
    return (encoding.byteOrderMark + original).str();

  std::optional<std::string> bytes;
  if (oldText && encoder.convert(*oldText) == *encoding.original)
    bytes = encoder.convert(text);
  else if (auto spellings = oldText ? spellingsOf(*oldText, original, decoder) : std::nullopt)
    bytes = respell(text, std::move(*spellings), encoder);
  if (!bytes || decoder.convert(*bytes) != text.str())
    return failure(encoding.name +
                   " cannot hold the new text and leave the other bytes as they are; "
                   "save the file as UTF-8");
  return encoding.byteOrderMark.str() + *bytes;
}

std::optional<std::string> encode(StringRef text, const std::string &encoding) {
  return Converter("UTF-8", encoding).convert(text);
}

} // namespace dialc
