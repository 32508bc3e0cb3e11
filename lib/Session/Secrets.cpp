#include "Session/Secrets.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "IR/Words.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Format.h"

#include <set>

namespace dialc {
namespace {

constexpr size_t shortestSecret = 8;
constexpr size_t shortestSecretLine = 16;
/// A shorter Base64 form would match by chance.
constexpr size_t shortestBase64 = 5;
/// Many a line ends by chance in fewer characters of a Base64 form, and is not held back for that.
constexpr size_t shortestWrappedStart = 4;

/// A shorter secret is masked only as a whole word, and a shorter piece of one not at all.
constexpr size_t shortestPiece = 4;
/// So much of a secret's start is masked wherever it stands, since some programs cut with no mark.
constexpr size_t longestStart = 40;
constexpr StringRef ellipses[] = {"…", "..."};

/// A text less its line ends, since Base64 is wrapped at any place; and less its quotes and
/// backslashes, which each shell and language puts into a string in its own way.
class Unwrapped {
public:
  explicit Unwrapped(StringRef wrapped) {
    text.reserve(wrapped.size());
    for (char c : wrapped) {
      if (isLineEnd(c) || c == '\'' || c == '"' || c == '\\')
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
  /// For each byte that was left out, the offset in `text` of the character after it.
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

bool isWide(char32_t point) { return point > 0x7F; }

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
/// So do those of URLs: in a path, a component, a whole address or a form.
std::set<std::string> spellingsOf(StringRef value) {
  std::string json = jsonEscaped(value);
  auto isMarkup = [](char32_t point) { return point == '<' || point == '>' || point == '&'; };
  std::string ascii = withUnicodeEscapes(json, false, isWide);
  std::set<std::string> all = {value.str(),
                               json,
                               jsonEscaped(json),
                               ascii,
                               withUnicodeEscapes(json, true, isWide),
                               withUnicodeEscapes(json, false, isMarkup),
                               replaceAll(json, "/", "\\/"),
                               replaceAll(ascii, "/", "\\/")};
  for (StringRef kept : {"", "/", "*", "!'()*", "!#$&'()*+,/:;=?@"}) {
    std::string encoded = percentEncode(value, kept);
    std::string inForm = replaceAll(encoded, "%20", "+");
    all.insert({encoded, inForm, replaceAll(inForm, "~", "%7E")});
  }
  return all;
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
    for (StringRef text : {own, own.substr(shortestWrappedStart - 1)})
      if (text.size() >= shortestBase64)
        all.insert({text.str(), replaceAll(replaceAll(text, "+", "-"), "/", "_"),
                    replaceAll(text, "/", "\\/"), percentEncode(text)});
  }
  return all;
}

/// The text with each byte that is no ASCII as `format` has it: Python's bytes, or bash's `$'…'`.
std::string withByteEscapes(StringRef text, const char *format) {
  return printed([&](raw_ostream &out) {
    for (char c : text)
      llvm::isASCII(c) ? out << c : out << llvm::format(format, static_cast<unsigned char>(c));
  });
}

bool namesSecret(StringRef name) {
  // PGPASSWORD and APIKEY are one word each; MONKEY and KEYBOARD name no key.
  static constexpr StringRef endings[] = {"token",      "secret", "password", "passwd",
                                          "passphrase", "pass",   "pwd",      "credential"};
  static constexpr StringRef kindsOfKey[] = {"",    "api",  "access", "secret",  "private",   "ssh",
                                             "app", "auth", "master", "license", "encryption"};
  static constexpr StringRef lookalikes[] = {"askpass", "bypass", "compass", "oldpwd"};
  return name != "PWD" && llvm::any_of(wordsOf(name), [](StringRef written) {
           std::string lower = written.lower();
           StringRef word = StringRef(lower).rtrim("0123456789");
           if (!endsWith(word, "ss"))
             word.consume_back("s");
           if (word.consume_back("key"))
             return llvm::is_contained(kindsOfKey, word);
           return word == "pat" ||
                  (!llvm::is_contained(lookalikes, word) &&
                   llvm::any_of(endings, [&](StringRef ending) { return endsWith(word, ending); }));
         });
}

/// Calls `visit` with each string that stands below a key that names a secret.
void forEachSecretString(const JsonValue &value, bool isSecret,
                         function_ref<void(StringRef)> visit) {
  if (isSecret && value.isString())
    visit(value.string);
  for (const JsonValue &member : value.members)
    forEachSecretString(member, isSecret || namesSecret(member.key), visit);
}

} // namespace

std::string Secrets::maskFor(StringRef name) {
  std::string replacement = maskStart.str();
  llvm::copy_if(name, std::back_inserter(replacement),
                [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
  return replacement + "]";
}

void Secrets::addLoose(StringRef text, const std::string &replacement) {
  std::string bare = Unwrapped(text).text;
  if (bare.size() < shortestPiece)
    return;
  longestLoose = std::max(longestLoose, bare.size());
  looseSpellings.push_back({std::move(bare), replacement});
}

void Secrets::addSpellings(StringRef text, const std::string &replacement) {
  for (const std::string &spelling : spellingsOf(text))
    spellings.push_back({spelling, replacement});
  std::string escaped = jsonEscaped(text);
  std::string ascii = withUnicodeEscapes(escaped, false, isWide);
  if (!llvm::all_of(text, llvm::isAlnum))
    for (const std::string &spelling :
         std::set{text.str(), escaped, ascii, replaceAll(ascii, "\\u00", "\\x"),
                  withByteEscapes(escaped, "\\x%02x"), withByteEscapes(escaped, "\\%03o")})
      addLoose(spelling, replacement);
}

void Secrets::add(StringRef name, StringRef value) {
  if (isAllBlank(value))
    return;
  std::string replacement = maskFor(name);
  // A secret that was read from a file often ends in a line end, and is printed without it.
  for (StringRef text : std::set{value, trimBlanks(value)}) {
    addSpellings(text, replacement);
    for (const std::string &spelling : base64SpellingsOf(text))
      addLoose(spelling, replacement);
  }
  // The lines of a private key are printed one by one, or joined by `echo $KEY`.
  for (StringRef line : llvm::split(value, '\n'))
    if (line = trimBlanks(line); line.size() >= shortestSecretLine && line != trimBlanks(value))
      addSpellings(line, replacement);
  if (JsonValue json; !readJson(value, maxJsonDepth, json))
    forEachSecretString(json, false, [&](StringRef text) { add(name, text); });
  if (StringRef password = loginIn(value).split(':').second; !password.empty())
    for (const std::string &text : std::set{password.str(), percentDecode(password)})
      addIfLong(name, text);
}

void Secrets::addIfLong(StringRef name, StringRef value) {
  if (trimBlanks(value).size() >= shortestSecret)
    add(name, value);
}

void Secrets::addEnvironment(const Variables &environment) {
  for (const auto &[name, value] : environment) {
    if (namesSecret(name))
      addIfLong(name, value);
    StringRef login = loginIn(value);
    StringRef password = login.split(':').second;
    for (const std::string &text : std::set{login.str(), password.str(), percentDecode(password)})
      addIfLong(name, text);
  }
}

/// Finds the start of a secret before an ellipsis, and the end of one after it.
void Secrets::addShortened(StringRef text, std::vector<Match> &matches) const {
  for (StringRef ellipsis : ellipses)
    for (size_t at = text.find(ellipsis), end = 0; at != npos; at = text.find(ellipsis, end)) {
      end = std::min(text.find_first_not_of('.', at + ellipsis.size()), text.size());
      for (const auto &[spelling, replacement] : spellings) {
        if (size_t size = overlapAtEnd(text.take_front(at), spelling); size >= shortestPiece)
          matches.push_back({at - size, at, replacement});
        if (size_t size = overlapAtStart(text.drop_front(end), spelling); size >= shortestPiece)
          matches.push_back({end, end + size, replacement});
      }
    }
}

std::vector<Secrets::Match> Secrets::matchesIn(StringRef text) const {
  if (spellings.empty())
    return {};
  std::vector<Match> all;
  auto isInWord = [&](size_t at) { return at < text.size() && llvm::isAlnum(text[at]); };
  for (const auto &[spelling, replacement] : spellings) {
    StringRef start = StringRef(spelling).take_front(longestStart);
    for (size_t at = text.find(start); at != npos; at = text.find(start, at + 1)) {
      size_t end =
          std::mismatch(spelling.begin(), spelling.end(), text.begin() + at, text.end()).second -
          text.begin();
      if (spelling.size() >= shortestPiece || !(isInWord(at - 1) || isInWord(end)))
        all.push_back({at, end, replacement});
    }
  }
  Unwrapped unwrapped(text);
  StringRef bare = unwrapped.text;
  for (const auto &[spelling, replacement] : looseSpellings)
    for (size_t at = bare.find(spelling); at != npos; at = bare.find(spelling, at + 1))
      all.push_back({unwrapped.wrappedOffset(at),
                     unwrapped.wrappedOffset(at + spelling.size() - 1) + 1, replacement});
  addShortened(text, all);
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
  // An ellipsis that is on its way would make a shortened secret of what stands before it.
  StringRef beforeDots = StringRef(pending).rtrim(".…");
  if (size_t size = partialAtEnd(beforeDots); size >= shortestPiece)
    settled = std::min(settled, beforeDots.size() - size);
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
  StringRef end = text.take_back(4 * longestLoose);
  Unwrapped unwrapped(end);
  size_t fewest = !end.empty() && isLineEnd(end.back()) ? shortestWrappedStart : 1;
  for (const Spelling &spelling : looseSpellings)
    if (size_t size = overlapAtEnd(unwrapped.text, spelling.text); size >= fewest)
      longest =
          std::max(longest, end.size() - unwrapped.wrappedOffset(unwrapped.text.size() - size));
  return longest;
}

size_t Secrets::partialAtStart(StringRef text) const {
  size_t longest = 0;
  for (const Spelling &spelling : spellings)
    longest = std::max(longest, overlapAtStart(text, spelling.text));
  Unwrapped unwrapped(text.take_front(4 * longestLoose));
  for (const Spelling &spelling : looseSpellings)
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

} // namespace dialc
