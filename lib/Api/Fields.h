// A JSON object from the caller: options, or the result of a task.
#pragma once

#include "Api/CallError.h"
#include "Syntax/Json.h"

namespace dialc::api {

/// An unknown key or a wrong type fails the call, so that no misspelt option is ignored. A null
/// counts as absent.
class Fields {
public:
  /// `json` may be empty, and must outlive this. `known` has the keys, with blanks between them.
  Fields(StringRef json, StringRef known);

  const JsonValue *find(StringRef key) const;
  std::optional<bool> flag(StringRef key) const;
  std::optional<StringRef> string(StringRef key) const;
  std::optional<int> integer(StringRef key, int least) const;
  std::optional<std::vector<std::string>> strings(StringRef key) const;
  /// The members of an object.
  ArrayRef<JsonValue> members(StringRef key) const;

  [[noreturn]] static void wrongType(StringRef key, const Twine &wanted);

private:
  JsonValue root;
};

/// Any JSON value from the caller. `what` names it in an error.
JsonValue readArgument(StringRef json, size_t depth, StringRef what);

} // namespace dialc::api
