#include "Host/Assertion.h"

#include "Basic/JsonWriter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <cmath>

namespace dialc {
namespace {

bool isWhole(double number) { return std::trunc(number) == number; }

bool hasType(const JsonValue &value, StringRef type) {
  static constexpr StringRef names[] = {"null", "boolean", "number", "string", "array", "object"};
  return type == names[std::to_underlying(value.kind)] ||
         (type == "integer" && value.isNumber() && isWhole(numberOf(value)));
}

bool areEqual(const JsonValue &a, const JsonValue &b) {
  if (a.kind != b.kind || a.members.size() != b.members.size())
    return false;
  return a.isString() ? a.string == b.string : canonicalJson(a) == canonicalJson(b);
}

bool isMultiple(double value, double divisor) {
  if (isWhole(divisor))
    return std::fmod(value, divisor) == 0;
  // Neither 19.99 nor 0.01 is exact in binary.
  double quotient = value / divisor;
  return std::abs(quotient - std::round(quotient)) <= std::abs(quotient) * 1e-15;
}

/// What the keyword sets a limit to; nothing if it is about another type than the value's.
std::optional<double> measure(const JsonValue &value, Keyword keyword) {
  if (formOf(keyword) == KeywordForm::Number)
    return value.isNumber() ? std::optional(numberOf(value)) : std::nullopt;
  if (keyword <= Keyword::MaxLength && value.isString())
    return value.string.size() - llvm::count_if(value.string, isContinuationByte);
  if (keyword > Keyword::MaxLength &&
      (keyword <= Keyword::MaxItems ? value.isArray() : value.isObject()))
    return value.members.size();
  return std::nullopt;
}

} // namespace

bool assertionHolds(const JsonValue &member, const JsonValue &value) {
  Keyword keyword = keywordOf(member);
  assert(isAssertion(keyword));
  if (keyword == Keyword::Type)
    return llvm::any_of(oneOrMany(member),
                        [&](const JsonValue &type) { return hasType(value, type.string); });
  if (namesKind(keyword))
    return llvm::any_of(allowedValues(member),
                        [&](const JsonValue &allowed) { return areEqual(allowed, value); });
  std::optional<double> actual = measure(value, keyword);
  if (!actual)
    return true;
  double limit = numberOf(member);
  switch (keyword) {
  case Keyword::MultipleOf:
    return isMultiple(*actual, limit);
  case Keyword::ExclusiveMinimum:
    return *actual > limit;
  case Keyword::ExclusiveMaximum:
    return *actual < limit;
  default:
    return startsWith(member.key, "min") ? *actual >= limit : *actual <= limit;
  }
}

std::string canonicalJson(const JsonValue &value) {
  if (int64_t exact = 0; value.isNumber() && !value.written.getAsInteger(10, exact))
    return llvm::itostr(exact);
  // A long id keeps all of its digits, which a double would round.
  if (value.isNumber() && value.written.find_first_of(".eE") != npos) {
    double number = numberOf(value) + 0.0; // Adding 0 takes the sign off -0.
    return printed(
        [&](raw_ostream &out) { out << llvm::format(isWhole(number) ? "%.0f" : "%a", number); });
  }
  if (!value.isArray() && !value.isObject())
    return value.isString() ? jsonString(value.string) : value.written.str();
  std::vector<std::string> members;
  members.reserve(value.members.size());
  for (const JsonValue &member : value.members)
    members.push_back(jsonString(member.key) + canonicalJson(member));
  if (value.isObject())
    llvm::sort(members);
  return value.written.front() + llvm::join(members, ",") + value.written.back();
}

} // namespace dialc
