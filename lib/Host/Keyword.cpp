#include "Host/Keyword.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringSwitch.h"

namespace dialc {
namespace {

struct Row {
  KeywordForm form;
  StringRef limitWords;
};

constexpr Row rows[] = {
#define KEYWORD(id, name, form, words) {KeywordForm::form, words},
#include "Host/Keywords.def"
#undef KEYWORD
    {KeywordForm::Any, ""}, {KeywordForm::Any, ""}};

} // namespace

// Left to itself, GCC makes a call for each of the cases.
[[gnu::flatten]] Keyword keywordOf(const JsonValue &member) {
  return llvm::StringSwitch<Keyword>(member.key)
      .Cases("description", "title", "default", Keyword::Annotation)
#define KEYWORD(id, name, ...) .Case(name, Keyword::id)
#include "Host/Keywords.def"
#undef KEYWORD
      .Cases("$schema", "$id", "$anchor", "$comment", "examples", "example", Keyword::Annotation)
      .Cases("deprecated", "readOnly", "writeOnly", "nullable", "discriminator",
             Keyword::Annotation)
      .Cases("markdownDescription", "enumNames", "enumDescriptions", Keyword::Annotation)
      .StartsWith("x-", Keyword::Annotation)
      .Default(Keyword::Unknown);
}

KeywordForm formOf(Keyword keyword) { return rows[std::to_underlying(keyword)].form; }
StringRef limitWords(Keyword keyword) { return rows[std::to_underlying(keyword)].limitWords; }

ArrayRef<JsonValue> allowedValues(const JsonValue &keyword) {
  if (keyword.key == "enum")
    return keyword.members;
  return keyword.key == "const" ? ArrayRef<JsonValue>(keyword) : ArrayRef<JsonValue>();
}

ArrayRef<JsonValue> membersAt(const JsonValue &schema, StringRef keyword) {
  const JsonValue *found = schema.find(keyword);
  return found ? ArrayRef(found->members) : ArrayRef<JsonValue>();
}

bool isRequired(const JsonValue &schema, StringRef name) {
  return llvm::any_of(membersAt(schema, "required"),
                      [&](const JsonValue &required) { return required.string == name; });
}

double numberOf(const JsonValue &number) { return parseDouble(number.written); }

size_t sizeOf(const JsonValue &count) {
  double value = numberOf(count);
  return value < static_cast<double>(SIZE_MAX / 2) ? static_cast<size_t>(value) : SIZE_MAX;
}

const JsonValue *schemaOfElement(const JsonValue &schema, size_t index) {
  const JsonValue *items = schema.find("items");
  bool isOldTuple = items && items->isArray();
  const JsonValue *tuple = isOldTuple ? items : schema.find("prefixItems");
  if (tuple && index < tuple->members.size())
    return &tuple->members[index];
  return isOldTuple ? schema.find("additionalItems") : items;
}

} // namespace dialc
