#include "Api/Fields.h"

#include "Basic/Document.h"
#include "Basic/Speller.h"
#include "Basic/Text.h"

#include <climits>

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

template <typename Type> std::optional<Type> Fields::get(StringRef key, const Twine &wanted) const {
  const JsonValue *value = find(key);
  if (!value)
    return std::nullopt;
  try {
    return nlohmann::json::parse(value->written).get<Type>();
  } catch (const Json::exception &) {
    wrongType(key, wanted);
  }
}

std::optional<bool> Fields::flag(StringRef key) const { return get<bool>(key, "true or false"); }

std::optional<std::string> Fields::string(StringRef key) const {
  return get<std::string>(key, "a string");
}

std::optional<int> Fields::integer(StringRef key, int least) const {
  std::string wanted = "a whole number, at least " + std::to_string(least);
  std::optional<double> number = get<double>(key, wanted);
  if (number && (*number < least || *number > INT_MAX || *number != static_cast<int>(*number)))
    wrongType(key, wanted);
  return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::optional<double> Fields::seconds(StringRef key) const {
  constexpr StringRef wanted = "a number of seconds above 0";
  std::optional<double> number = get<double>(key, wanted);
  if (number && !(*number > 0 && *number < 1e12))
    wrongType(key, wanted);
  return number;
}

std::optional<Fields::Strings> Fields::strings(StringRef key) const {
  return get<Strings>(key, "an array of strings");
}

std::optional<std::map<std::string, std::string, std::less<>>>
Fields::stringMap(StringRef key) const {
  return get<std::map<std::string, std::string, std::less<>>>(key, "an object of strings");
}

ArrayRef<JsonValue> Fields::members(StringRef key) const {
  const JsonValue *value = find(key);
  if (value && !value->isObject())
    wrongType(key, "an object");
  return value ? ArrayRef<JsonValue>(value->members) : ArrayRef<JsonValue>();
}

} // namespace dialc::api
