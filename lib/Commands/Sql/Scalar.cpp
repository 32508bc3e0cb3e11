#include "Commands/Sql/Scalar.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace dialc {
namespace {

bool isPlainNumber(StringRef text) {
  text.consume_front("-");
  auto [whole, fraction] = text.split('.');
  return isDigits(whole) && (whole == "0" || whole.front() != '0') &&
         (whole == text || isDigits(fraction));
}

/// Takes the shape, in which 0 is any digit, off the front of the text.
bool consumeShape(StringRef &text, StringRef shape) {
  auto fits = [](char wanted, char byte) {
    return wanted == '0' ? llvm::isDigit(byte) : wanted == byte;
  };
  if (!std::ranges::equal(shape, text.take_front(shape.size()), fits))
    return false;
  text = text.drop_front(shape.size());
  return true;
}

} // namespace

SqlScalar SqlScalar::of(StringRef json) {
  std::string text = valueText(json);
  if (json == "null")
    return {Kind::Null};
  if (text == "true" || text == "false")
    return {Kind::Boolean, text};
  bool isJsonNumber = llvm::isDigit(json.back());
  return {isJsonNumber || isPlainNumber(text) ? Kind::Number : Kind::Text, text, isJsonNumber};
}

std::optional<std::string> SqlScalar::asNumber() const {
  StringRef number = trimBlanks(text);
  number.consume_front("+");
  double real = 0;
  if (number.empty() || number.find_first_not_of("0123456789.eE+-") != npos ||
      !llvm::to_float(number, real) || !std::isfinite(real))
    return std::nullopt;
  return number.str();
}

bool SqlScalar::isInteger() const {
  int64_t integer = 0;
  return kind == Kind::Number && text != "-0" && !StringRef(text).getAsInteger(10, integer);
}

bool SqlScalar::survivesAsNumber() const {
  constexpr size_t mostDigits = 15;
  if (kind != Kind::Number || text.find_first_of(".eE") == npos)
    return isInteger();
  return isJsonNumber ||
         (text.back() != '0' && text.size() <= mostDigits + 1 && !text.contains("0.0000"));
}

bool SqlScalar::isDateOrTime() const {
  StringRef rest = trimBlanks(text);
  if (consumeShape(rest, "0000-00")) {
    if (rest.empty() || (consumeShape(rest, "-00") && rest.empty()))
      return true;
    if (!rest.consume_front("T") && !rest.consume_front(" "))
      return false;
  }
  if (!consumeShape(rest, "00:00"))
    return false;
  if (consumeShape(rest, ":00") && rest.consume_front("."))
    rest = rest.drop_while(llvm::isDigit);
  if (!rest.consume_front("Z") && (consumeShape(rest, "+00") || consumeShape(rest, "-00")) &&
      !consumeShape(rest, ":00"))
    consumeShape(rest, "00");
  return rest.empty();
}

bool isListOfNumbers(StringRef text) {
  SmallVector<StringRef> members;
  llvm::SplitString(text, members, ", \t\r\n");
  return members.size() > 1 && llvm::all_of(members, isPlainNumber);
}

} // namespace dialc
