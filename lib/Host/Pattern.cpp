#include "Host/Pattern.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <cstdlib>
#include <memory>

namespace dialc {
namespace {

/// What `\s` is in ECMAScript. PCRE2's is ASCII only.
constexpr const char *blanks = R"(\t-\r\u{FEFF}\p{Z})";

/// All else, for use in a class.
constexpr const char *nonBlanks =
    R"(\x00-\x08\x0E-\x1F!-\x9F\xA1-\u{167F}\u{1681}-\u{1FFF}\u{200B}-\u{2027}\u{202A}-\u{202E})"
    R"(\u{2030}-\u{205E}\u{2060}-\u{2FFF}\u{3001}-\u{FEFE}\u{FF00}-\u{10FFFF})";

/// Translates what follows a `\u`, making one character of a surrogate pair.
std::string translateCodePoint(StringRef &rest) {
  uint32_t high = 0, low = 0;
  if (rest.take_front(4).getAsInteger(16, high) || high >> 10 != 0x36 ||
      rest.substr(4, 2) != "\\u" || rest.substr(6, 4).getAsInteger(16, low) || low >> 10 != 0x37)
    return "\\u";
  rest = rest.substr(10);
  return "\\u{" + llvm::utohexstr(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00)) + "}";
}

/// Translates the escape whose backslash has been consumed.
std::string translateEscape(StringRef &rest, bool inClass) {
  StringRef letter = rest.take_front();
  rest = rest.substr(1);
  if (letter == "u")
    return translateCodePoint(rest);
  std::string escape = letter == "v" ? "\\x0B" : "\\" + letter.str();
  if (letter == "s")
    escape = inClass ? blanks : std::string("[") + blanks + "]";
  else if (letter == "S")
    escape = inClass ? nonBlanks : std::string("[^") + blanks + "]";
  // ECMAScript takes the hyphen of `[\w-.]` for a character, and PCRE2 for a broken range.
  bool isClass = letter.find_first_of("dDsSwW") != npos;
  return inClass && isClass && rest.consume_front("-") ? escape + "\\-" : escape;
}

/// Rewrites the few forms that PCRE2 has no option to read as ECMAScript does.
std::string translate(StringRef rest) {
  std::string result;
  for (bool inClass = false; !rest.empty();) {
    if (rest.consume_front("\\")) {
      result += translateEscape(rest, inClass);
    } else if (inClass && rest.consume_front("[")) {
      result += "\\[";
    } else if (!inClass && rest.consume_front(".")) {
      result += R"([^\n\r\u2028\u2029])";
    } else {
      inClass = rest.front() == '[' || (inClass && rest.front() != ']');
      result += rest.front();
      rest = rest.drop_front();
    }
  }
  return result;
}

/// What one match may still do. PCRE2's own match limit starts again at each place in the text, and
/// does not count the bytes that a repeat runs over, so it would allow quadratic time.
struct Budget {
  int64_t steps;
  int64_t position = 0;
};

/// PCRE2 calls this before each item of the pattern.
int spendStep(pcre2_callout_block *block, void *data) {
  auto &budget = *static_cast<Budget *>(data);
  auto position = static_cast<int64_t>(block->current_position);
  budget.steps -= 1 + std::abs(position - std::exchange(budget.position, position));
  return budget.steps < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
}

template <typename T> auto owned(T *pointer, void (*release)(T *)) {
  return std::unique_ptr<T, void (*)(T *)>(pointer, release);
}

} // namespace

Pattern::Pattern(StringRef source) {
  std::string expression = translate(source);
  auto context = owned(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_compile_extra_options(context.get(), PCRE2_EXTRA_ALT_BSUX);
  int error = 0;
  size_t offset = 0;
  code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(expression.data()), expression.size(),
                       PCRE2_UTF | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF |
                           PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT,
                       &error, &offset, context.get());
}

Pattern::~Pattern() { pcre2_code_free(code); }

std::optional<bool> Pattern::matches(StringRef text) const {
  assert(isSupported());
  constexpr uint32_t heapKibibytes = 256 << 10;
  Budget budget{200'000 + 200 * static_cast<int64_t>(text.size())};
  auto context = owned(pcre2_match_context_create(nullptr), pcre2_match_context_free);
  pcre2_set_callout(context.get(), spendStep, &budget);
  pcre2_set_heap_limit(context.get(), heapKibibytes);
  auto match = owned(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  int result = pcre2_match(code, reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()),
                           text.size(), 0, 0, match.get(), context.get());
  return result >= PCRE2_ERROR_NOMATCH ? std::optional(result >= 0) : std::nullopt;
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
