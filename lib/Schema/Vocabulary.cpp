#include "Schema/Vocabulary.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace dialc {
namespace {

#include "Vocabularies.inc"

/// As XML Schema spells a number: an optional `+`, and no exponent.
bool isPositiveNumber(StringRef text, bool mayHaveFraction) {
  text.consume_front("+");
  auto [whole, fraction] = mayHaveFraction ? text.split('.') : std::pair(text, StringRef());
  return llvm::all_of(whole, llvm::isDigit) && llvm::all_of(fraction, llvm::isDigit) &&
         text.find_first_not_of("0.") != npos;
}

} // namespace

const Vocabulary &Vocabulary::of(Language language) {
  return language == Language::Wuce ? Wuce : Dial;
}

bool ValueType::accepts(StringRef value) const {
  if (base == Base::String)
    return !(needsText && value.empty()) &&
           (choices.empty() || llvm::is_contained(choices, value)) &&
           (!matchesPattern || matchesPattern(value));
  value = trimBlanks(value);
  if (base == Base::Boolean)
    return value == "true" || value == "false" || value == "1" || value == "0";
  return isPositiveNumber(value, base == Base::PositiveDecimal);
}

StringRef defaultOf(Tag tag, StringRef attribute) {
  const AttributeRule *rule = Vocabulary::of(Language::Dial)[tag].find(attribute);
  return rule ? rule->defaultValue : StringRef();
}

} // namespace dialc
