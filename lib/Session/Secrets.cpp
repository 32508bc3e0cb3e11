#include "Session/Secrets.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "IR/Words.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"

#include <functional>
#include <set>

namespace dialc {
namespace {

constexpr size_t shortestSecret = 8;
constexpr size_t shortestSecretLine = 16;
/// Many a line ends by chance in fewer characters of a Base64 form, and is not held back for that.
constexpr size_t shortestWrappedStart = 4;

/// A text less its line ends, since Base64 is wrapped at any place.
class Unwrapped {
public:
  explicit Unwrapped(StringRef wrapped) {
    text.reserve(wrapped.size());
    for (char c : wrapped) {
      if (isLineEnd(c))
        gaps.push_back(text.size());
      else
        text += c;
    }
  }

  /// Where a character of `text` is in the wrapped text.
  size_t wrappedOffset(size_t at) const {
    return at + (llvm::upper_bound(gaps, at) - gaps.begin());
  }

  std::string text;

private:
  /// For each line end, the offset in `text` of the character after it.
  std::vector<size_t> gaps;
};

/// The size of the longest start of `spelling`, short of all, with which the text ends.
size_t overlapAtEnd(StringRef text, StringRef spelling) {
  size_t size = std::min(text.size(), spelling.size() - 1);
  while (!endsWith(text, spelling.take_front(size)))
    --size;
  return size;
}

/// The size of the longest end of `spelling`, short of all, with which the text starts.
size_t overlapAtStart(StringRef text, StringRef spelling) {
  size_t size = std::min(text.size(), spelling.size() - 1);
  while (!startsWith(text, spelling.take_back(size)))
    --size;
  return size;
}

/// The text with a \u escape for each character that `chosen` accepts.
std::string withUnicodeEscapes(StringRef text, bool upperCase, bool (*chosen)(char32_t)) {
  std::string escaped;
  for (size_t at = 0; at < text.size();) {
    auto [bytes, point] = decodeAt(text, at);
    at += bytes.size();
    escaped += point != Character::invalid && chosen(point) ? unicodeEscape(point, upperCase)
                                                            : bytes.str();
  }
  return escaped;
}

/// JSON writers differ in what they escape: Python's all but ASCII, PHP's also `/`, and Go's `<>&`.
std::set<std::string> spellingsOf(StringRef value) {
  std::string json = jsonEscaped(value);
  auto isWide = [](char32_t point) { return point > 0x7F; };
  auto isMarkup = [](char32_t point) { return point == '<' || point == '>' || point == '&'; };
  std::string ascii = withUnicodeEscapes(json, false, isWide);
  return {value.str(),
          json,
          jsonEscaped(json),
          ascii,
          withUnicodeEscapes(json, true, isWide),
          withUnicodeEscapes(json, false, isMarkup),
          replaceAll(json, "/", "\\/"),
          replaceAll(ascii, "/", "\\/"),
          percentEncode(value)};
}

/// The characters that encode the value alone, for each of the three places in a group of bytes at
/// which it may start; in both alphabets of RFC 4648.
std::set<std::string> base64SpellingsOf(StringRef value) {
  std::set<std::string> all;
  for (size_t before = 0; before < 3; ++before) {
    std::string bytes = std::string(before, '\0') + value.str();
    std::string encoded = llvm::encodeBase64(bytes);
    StringRef own = StringRef(encoded).slice((before * 8 + 5) / 6, bytes.size() * 8 / 6);
    // In a stream, a start before a line end may have been shown already.
    for (StringRef text : {own, own.drop_front(shortestWrappedStart - 1)})
      all.insert({text.str(), replaceAll(replaceAll(text, "+", "-"), "/", "_"),
                  replaceAll(text, "/", "\\/"), percentEncode(text)});
  }
  return all;
}

} // namespace

void Secrets::add(StringRef name, StringRef value) {
  std::string replacement = maskStart.str();
  llvm::copy_if(name, std::back_inserter(replacement),
                [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
  // A secret that was read from a file often ends in a line end, and is printed without it.
  std::set texts{value, trimBlanks(value)};
  // The lines of a private key are printed one by one, or joined by `echo $KEY`.
  for (StringRef line : llvm::split(value, '\n'))
    if (trimBlanks(line).size() >= shortestSecretLine)
      texts.insert(trimBlanks(line));
  replacement += "]";
  for (StringRef text : texts) {
    if (text.size() < shortestSecret)
      continue;
    for (const std::string &spelling : spellingsOf(text))
      spellings.push_back({spelling, replacement});
    if (text.size() < trimBlanks(value).size())
      continue;
    for (const std::string &spelling : base64SpellingsOf(text)) {
      base64Spellings.push_back({spelling, replacement});
      longestBase64 = std::max(longestBase64, spelling.size());
    }
  }
}

std::vector<Secrets::Match> Secrets::matchesIn(StringRef text) const {
  if (spellings.empty())
    return {};
  std::vector<Match> all;
  auto search = [&](ArrayRef<Spelling> wanted, StringRef within, auto offsetOf) {
    for (const auto &[spelling, replacement] : wanted)
      for (size_t at = within.find(spelling); at != npos; at = within.find(spelling, at + 1))
        all.push_back({offsetOf(at), offsetOf(at + spelling.size() - 1) + 1, replacement});
  };
  search(spellings, text, std::identity());
  Unwrapped unwrapped(text);
  search(base64Spellings, unwrapped.text, [&](size_t at) { return unwrapped.wrappedOffset(at); });
  llvm::stable_sort(all, [](const Match &a, const Match &b) { return a.begin < b.begin; });
  std::vector<Match> merged;
  for (const Match &match : all) {
    if (!merged.empty() && match.begin < merged.back().end)
      merged.back().end = std::max(merged.back().end, match.end);
    else
      merged.push_back(match);
  }
  return merged;
}

std::string Secrets::mask(StringRef text) const {
  std::string masked;
  size_t copied = 0;
  for (const Match &match : matchesIn(text))
    masked.append(text.slice(std::exchange(copied, match.end), match.begin))
        .append(match.replacement);
  return std::move(masked.append(text.drop_front(copied)));
}

std::string Secrets::maskJson(StringRef json) const {
  std::string masked = mask(json);
  return masked == json || !checkJson(masked) ? masked : jsonString(masked);
}

std::string Secrets::takeMasked(std::string &pending) const {
  size_t settled = pending.size() - partialAtEnd(pending);
  if (settled < pending.size())
    for (const Match &match : matchesIn(pending))
      if (match.begin < settled && settled < match.end)
        settled = match.begin;
  std::string masked = mask(StringRef(pending).take_front(settled));
  pending.erase(0, settled);
  return masked;
}

size_t Secrets::partialAtEnd(StringRef text) const {
  size_t longest = 0;
  for (const Spelling &spelling : spellings)
    longest = std::max(longest, overlapAtEnd(text, spelling.text));
  StringRef end = text.take_back(2 * longestBase64);
  Unwrapped unwrapped(end);
  size_t fewest = !end.empty() && isLineEnd(end.back()) ? shortestWrappedStart : 1;
  for (const Spelling &spelling : base64Spellings)
    if (size_t size = overlapAtEnd(unwrapped.text, spelling.text); size >= fewest)
      longest =
          std::max(longest, end.size() - unwrapped.wrappedOffset(unwrapped.text.size() - size));
  return longest;
}

size_t Secrets::partialAtStart(StringRef text) const {
  size_t longest = 0;
  for (const Spelling &spelling : spellings)
    longest = std::max(longest, overlapAtStart(text, spelling.text));
  Unwrapped unwrapped(text.take_front(2 * longestBase64));
  for (const Spelling &spelling : base64Spellings)
    if (size_t size = overlapAtStart(unwrapped.text, spelling.text); size > 0)
      longest = std::max(longest, unwrapped.wrappedOffset(size - 1) + 1);
  return longest;
}

StringRef loginIn(StringRef url) {
  StringRef authority =
      url.split("://").second.take_until([](char c) { return c == '/' || isBlank(c); });
  StringRef login = authority.rsplit('@').first;
  return login != authority && login.contains(':') ? login : "";
}

bool namesSecret(StringRef variable) {
  // PGPASSWORD and APIKEY are one word each; MONKEY and KEYBOARD name no key.
  static constexpr StringRef endings[] = {"token", "secret", "password", "passwd", "credential"};
  static constexpr StringRef kindsOfKey[] = {"",    "api",  "access", "secret",  "private",   "ssh",
                                             "app", "auth", "master", "license", "encryption"};
  return llvm::any_of(wordsOf(variable), [](StringRef written) {
    std::string lower = written.lower();
    StringRef word = StringRef(lower).rtrim("0123456789");
    word.consume_back("s");
    return word.consume_back("key")
               ? llvm::is_contained(kindsOfKey, word)
               : llvm::any_of(endings, [&](StringRef ending) { return endsWith(word, ending); });
  });
}

} // namespace dialc
