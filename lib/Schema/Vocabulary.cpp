#include "Schema/Vocabulary.h"

#include "Schema/Xerces.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {

namespace {
#include "Vocabularies.inc"
} // namespace

const Vocabulary &Vocabulary::of(Language language) {
  return language == Language::Wuce ? Wuce : Dial;
}

bool ValueType::accepts(StringRef value) const {
  if (anyText)
    return !value.empty();
  if (std::binary_search(accepted.begin(), accepted.end(), value))
    return true;
  // An enumeration was tabulated whole, so it needs no question.
  if (!choices.empty())
    return false;

  // Bounded, so that a long-lived process can meet new values for ever.
  constexpr size_t mostAnswers = 4096;
  constexpr size_t longestRemembered = 128;
  if (value.size() > longestRemembered)
    return askXerces(language, name, value);
  thread_local llvm::StringMap<bool> answers;
  if (answers.size() == mostAnswers)
    answers.clear();
  llvm::SmallString<2 * longestRemembered> question(
      {name, language == Language::Wuce ? "W" : "D", value});
  auto [answer, isNew] = answers.try_emplace(question);
  if (isNew)
    answer->second = askXerces(language, name, value);
  return answer->second;
}

StringRef valueOrDefault(const Item &element, StringRef attribute) {
  if (const Attribute *written = element.find(attribute))
    return written->value;
  const AttributeRule *rule = Vocabulary::of(Language::Dial)[element.tag].find(attribute);
  return rule ? rule->defaultValue : StringRef();
}

} // namespace dialc
