// A JSON object from the caller: options, or the result of a task.
#pragma once

#include "Api/CallError.h"
#include "Syntax/Json.h"

#include <map>

namespace dialc::api {

/// An unknown key or a wrong type fails the call, so that no misspelt option is ignored. A null
/// counts as absent.
class Fields {
public:
  using Strings = std::vector<std::string>;

  /// `json` may be empty, and must outlive this. `known` has the keys, with blanks between them.
  Fields(StringRef json, StringRef known);

  /// These two are for a user's data, which stays as it is written.
  const JsonValue *find(StringRef key) const;
  ArrayRef<JsonValue> members(StringRef key) const;

  std::optional<bool> flag(StringRef key) const;
  std::optional<std::string> string(StringRef key) const;
  std::optional<int> integer(StringRef key, int least) const;
  /// Above 0.
  std::optional<double> seconds(StringRef key) const;
  std::optional<Strings> strings(StringRef key) const;
  std::optional<std::map<std::string, std::string, std::less<>>> stringMap(StringRef key) const;

  [[noreturn]] static void wrongType(StringRef key, const Twine &wanted);

private:
  template <typename Type> std::optional<Type> get(StringRef key, const Twine &wanted) const;

  JsonValue root;
};

/// Any JSON value from the caller. `what` names it in an error.
JsonValue readArgument(StringRef json, size_t depth, StringRef what);

} // namespace dialc::api
