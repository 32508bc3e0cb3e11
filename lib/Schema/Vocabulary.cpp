#include "Schema/Vocabulary.h"

#include "Schema/Xerces.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"

namespace dialc {

const Vocabulary &Vocabulary::of(Language language) {
  if (language == Language::Wuce) {
    static const Vocabulary wuce = loadVocabulary(
#include "schema/wuce.xsd.inc"
    );
    return wuce;
  }
  static const Vocabulary dial = loadVocabulary(
#include "schema/dial.xsd.inc"
  );
  return dial;
}

bool AttributeRule::accepts(StringRef value) const {
  if (!type || llvm::is_contained(choices, value))
    return true;

  // Bounded, so that a long-lived process can meet new values for ever.
  constexpr size_t mostAnswers = 4096;
  constexpr size_t longestRemembered = 128;
  if (value.size() > longestRemembered)
    return askXerces(*type, value);
  thread_local llvm::StringMap<bool> answers;
  if (answers.size() == mostAnswers)
    answers.clear();
  llvm::SmallString<sizeof(void *) + longestRemembered> question(
      {StringRef(reinterpret_cast<const char *>(&type), sizeof(void *)), value});
  auto [answer, isNew] = answers.try_emplace(question);
  if (isNew)
    answer->second = askXerces(*type, value);
  return answer->second;
}

StringRef valueOrDefault(const Item &element, StringRef attribute) {
  if (const Attribute *written = element.find(attribute))
    return written->value;
  const AttributeRule *rule = Vocabulary::of(Language::Dial)[element.tag].find(attribute);
  return rule ? StringRef(rule->defaultValue) : StringRef();
}

} // namespace dialc
