#include "Api/Fields.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"

namespace dialc::api {

JsonValue readArgument(StringRef json, size_t depth, StringRef what) {
  JsonValue value;
  if (std::optional<JsonFault> fault = readJson(json, depth, value))
    fail(DIALC_BAD_ARGUMENT, what + " cannot be read as JSON: " + fault->message + ", at " +
                                 quote(printable(json.substr(fault->offset, 30))));
  return value;
}

Fields::Fields(StringRef json, StringRef known) {
  if (json.empty())
    return;
  root = readArgument(json, 2, "an argument");
  if (!root.isObject())
    fail(DIALC_BAD_ARGUMENT, "expected an object, and got " + quote(root.written));
  SmallVector<StringRef, 16> keys;
  known.split(keys, ' ');
  for (const JsonValue &member : root.members) {
    if (llvm::is_contained(keys, member.key))
      continue;
    StringRef near = Speller().nearest(member.key, keys);
    fail(DIALC_BAD_ARGUMENT, "unknown key " + quote(member.key) + "; " +
                                 (near.empty() ? "the keys are " + replaceAll(known, " ", ", ")
                                               : "did you mean " + quote(near) + "?"));
  }
}

void Fields::wrongType(StringRef key, const Twine &wanted) {
  fail(DIALC_BAD_ARGUMENT, quote(key) + " must be " + wanted);
}

const JsonValue *Fields::find(StringRef key) const {
  const JsonValue *value = root.find(key);
  return value && !value->isNull() ? value : nullptr;
}

std::optional<bool> Fields::flag(StringRef key) const {
  const JsonValue *value = find(key);
  if (value && !value->isBoolean())
    wrongType(key, "true or false");
  return value ? std::optional(isTrue(value)) : std::nullopt;
}

std::optional<StringRef> Fields::string(StringRef key) const {
  const JsonValue *value = find(key);
  if (value && !value->isString())
    wrongType(key, "a string");
  return value ? std::optional(value->string) : std::nullopt;
}

std::optional<int> Fields::integer(StringRef key, int least) const {
  const JsonValue *value = find(key);
  int number = 0;
  if (value && (value->written.getAsInteger(10, number) || number < least))
    wrongType(key, "a whole number, at least " + Twine(least));
  return value ? std::optional(number) : std::nullopt;
}

std::optional<std::vector<std::string>> Fields::strings(StringRef key) const {
  const JsonValue *value = find(key);
  if (!value)
    return std::nullopt;
  if (!value->isStringArray())
    wrongType(key, "an array of strings");
  std::vector<std::string> all;
  all.reserve(value->members.size());
  for (const JsonValue &element : value->members)
    all.push_back(element.string.str());
  return all;
}

ArrayRef<JsonValue> Fields::members(StringRef key) const {
  const JsonValue *value = find(key);
  if (value && !value->isObject())
    wrongType(key, "an object");
  return value ? ArrayRef<JsonValue>(value->members) : ArrayRef<JsonValue>();
}

} // namespace dialc::api
