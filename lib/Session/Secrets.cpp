#include "Session/Secrets.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "IR/Words.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <set>

namespace dialc {
namespace {

constexpr size_t shortestSecret = 8;
constexpr size_t shortestSecretLine = 16;

std::string jsonEscaped(StringRef text) {
  return StringRef(jsonString(text)).drop_front().drop_back().str();
}

/// The text with a \u escape for each character that `chosen` accepts.
std::string withUnicodeEscapes(StringRef text, bool upperCase, bool (*chosen)(char32_t)) {
  return printed([&](raw_ostream &out) {
    auto escape = [&](char32_t unit) {
      out << "\\u" << llvm::format_hex_no_prefix(unit, 4, upperCase);
    };
    for (size_t at = 0; at < text.size();) {
      auto [bytes, point] = decodeAt(text, at);
      at += bytes.size();
      if (point == Character::invalid || !chosen(point)) {
        out << bytes;
      } else if (point > 0xFFFF) {
        escape(0xD800 + ((point - 0x10000) >> 10));
        escape(0xDC00 + (point & 0x3FF));
      } else {
        escape(point);
      }
    }
  });
}

std::string percentEncoded(StringRef text) {
  std::string encoded;
  for (char c : text)
    encoded += llvm::isAlnum(c) || StringRef("-._~").contains(c)
                   ? std::string(1, c)
                   : "%" + llvm::toHex(StringRef(&c, 1));
  return encoded;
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
          percentEncoded(value)};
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
  for (StringRef text : texts)
    if (text.size() >= shortestSecret)
      for (const std::string &spelling : spellingsOf(text))
        spellings.push_back({spelling, replacement + "]"});
}

std::vector<Secrets::Match> Secrets::matchesIn(StringRef text) const {
  std::vector<Match> all;
  for (const auto &[spelling, replacement] : spellings)
    for (size_t at = text.find(spelling); at != npos; at = text.find(spelling, at + 1))
      all.push_back({at, at + spelling.size(), replacement});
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
    for (size_t size = std::min(text.size(), spelling.text.size() - 1); size > longest; --size)
      if (text.endswith(StringRef(spelling.text).take_front(size)))
        longest = size;
  return longest;
}

size_t Secrets::partialAtStart(StringRef text) const {
  size_t longest = 0;
  for (const Spelling &spelling : spellings)
    for (size_t size = std::min(text.size(), spelling.text.size() - 1); size > longest; --size)
      if (text.startswith(StringRef(spelling.text).take_back(size)))
        longest = size;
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
               : llvm::any_of(endings, [&](StringRef ending) { return word.endswith(ending); });
  });
}

} // namespace dialc
