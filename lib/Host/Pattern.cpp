#include "Host/Pattern.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <re2/re2.h>

namespace dialc {
namespace {

/// What `\s` is in ECMAScript. RE2's is ASCII only.
constexpr const char *blanks = R"(\t-\r\x{FEFF}\p{Z})";

/// All else, for use in a class.
constexpr const char *nonBlanks =
    R"(\x00-\x08\x0E-\x1F!-\x9F\xA1-\x{167F}\x{1681}-\x{1FFF}\x{200B}-\x{2027}\x{202A}-\x{202E})"
    R"(\x{2030}-\x{205E}\x{2060}-\x{2FFF}\x{3001}-\x{FEFE}\x{FF00}-\x{10FFFF})";

/// Translates what follows a `\u`. Half of a surrogate pair has no form in RE2.
std::string translateCodePoint(StringRef &rest) {
  bool braced = rest.consume_front("{");
  StringRef digits = braced ? rest.take_while(llvm::isHexDigit) : rest.take_front(4);
  rest = rest.substr(digits.size() + (braced ? 1 : 0));
  uint32_t code = 0, low = 0;
  if (digits.getAsInteger(16, code) || code < 0xD800 || code > 0xDFFF)
    return "\\x{" + digits.str() + "}";
  if (code >= 0xDC00 || rest.take_front(2) != "\\u" || rest.substr(2, 4).getAsInteger(16, low) ||
      low < 0xDC00 || low > 0xDFFF)
    return "\\u";
  rest = rest.substr(6);
  return "\\x{" + llvm::utohexstr(0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00)) + "}";
}

/// Translates the escape whose backslash has been consumed.
std::string translateEscape(StringRef &rest, bool inClass) {
  StringRef letter = rest.take_front();
  rest = rest.substr(1);
  if (letter == "u")
    return translateCodePoint(rest);
  if (letter == "s")
    return inClass ? blanks : std::string("[") + blanks + "]";
  if (letter == "S")
    return inClass ? nonBlanks : std::string("[^") + blanks + "]";
  return letter == "b" && inClass ? "\\x08" : "\\" + letter.str();
}

/// The expression in RE2's syntax. What RE2 has no form for stays, and RE2 refuses it.
std::string translate(StringRef rest) {
  std::string result;
  for (bool inClass = false; !rest.empty();) {
    if (rest.consume_front("\\")) {
      result += translateEscape(rest, inClass);
    } else if (inClass && rest.consume_front("[")) {
      result += "\\[";
    } else if (!inClass && rest.consume_front("[^]")) {
      result += "(?s:.)";
    } else if (!inClass && rest.consume_front(".")) {
      result += R"([^\n\r\x{2028}\x{2029}])";
    } else if (!inClass && !startsWith(rest, "(?<=") && !startsWith(rest, "(?<!") &&
               rest.consume_front("(?<")) {
      rest = rest.split('>').second;
      result += "(?:";
    } else {
      inClass = rest.front() == '[' || (inClass && rest.front() != ']');
      result += rest.front();
      rest = rest.drop_front();
    }
  }
  return result;
}

/// The first `wanted` that is outside of every group and class, and is not escaped.
size_t findOutermost(StringRef source, char wanted) {
  size_t depth = 0;
  bool inClass = false;
  for (size_t at = 0; at < source.size(); ++at) {
    char c = source[at];
    if (c == '\\')
      ++at;
    else if (inClass || c == '[')
      inClass = c != ']';
    else if (c == wanted && depth == 0)
      return at;
    else if (c == '(')
      ++depth;
    else if (c == ')')
      --depth;
  }
  return npos;
}

} // namespace

Pattern::Pattern(StringRef source) : source(source) {}
Pattern::~Pattern() = default;

void Pattern::compile() const {
  auto add = [&](const Twine &expression, bool mustMatch) {
    parts.push_back({std::make_unique<RE2>(translate(expression.str()), RE2::Quiet), mustMatch});
  };
  // `^(?=A)(?!B)C` holds just if `^A` and `^C` match and `^B` does not. zod's e-mail address and
  // most password rules have this form.
  StringRef rest = source;
  bool anchored = findOutermost(rest, '|') == npos && rest.consume_front("^");
  while (anchored && (startsWith(rest, "(?=") || startsWith(rest, "(?!"))) {
    size_t size = findOutermost(rest.drop_front(3), ')');
    if (size == npos || rest.substr(size + 4, 1).find_first_of("?*+{") != npos)
      break;
    add("^(?:" + rest.substr(3, size) + ")", rest[2] == '=');
    rest = rest.drop_front(size + 4);
  }
  add((anchored ? "^" : "") + rest, true);
}

bool Pattern::isSupported() const {
  std::call_once(compiled, [&] { compile(); });
  return llvm::all_of(parts, [](const Part &part) { return part.expression->ok(); });
}

bool Pattern::matches(StringRef text) const {
  [[maybe_unused]] bool supported = isSupported();
  assert(supported);
  return llvm::all_of(parts, [&](const Part &part) {
    return RE2::PartialMatch({text.data(), text.size()}, *part.expression) == part.mustMatch;
  });
}

#define LEAP_YEAR R"((\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00))"
#define DATE                                                                                       \
  "(" LEAP_YEAR R"(-02-29|\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30))"    \
  R"(|(0[13578]|1[02])-31)))"
#define MINUTE R"(([01]\d|2[0-3]):[0-5]\d)"
#define SECOND R"(:([0-5]\d|60)(\.\d+)?)"
#define OFFSET "([Zz]|[+-]" MINUTE ")"
#define LABEL "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
#define ATOM "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
#define OCTET R"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))"

const StringFormat *formatNamed(StringRef name) {
  static constexpr StringFormat formats[] = {
      {"date", "2030-01-31", "^" DATE "$"},
      // zod and pydantic mean a time of day by this, and zod's may have no offset at all.
      {"time", "09:30:00", "^" MINUTE "(" SECOND ")?" OFFSET "?$"},
      {"date-time", "2030-01-31T09:30:00Z", "^" DATE "[Tt ]" MINUTE SECOND OFFSET "$"},
      {"email", "name@example.com", "^" ATOM "(\\." ATOM ")*@" LABEL "(\\." LABEL ")*$"},
      {"hostname", "example.com", "^" LABEL "(\\." LABEL ")*\\.?$"},
      {"ipv4", "192.0.2.1", "^(" OCTET "\\.){3}" OCTET "$"},
      {"uri", "https://example.com/page", R"(^[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"\\]*$)"},
      {"uuid", "123e4567-e89b-12d3-a456-426614174000",
       "^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$"}};
  const StringFormat *found =
      llvm::find_if(formats, [&](const StringFormat &format) { return format.name == name; });
  return found == std::end(formats) ? nullptr : found;
}

} // namespace dialc
