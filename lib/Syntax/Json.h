// Reads JSON with its positions, and with numbers, key order and repeated keys as they are written.
#pragma once

#include "Basic/LLVM.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dialc {

constexpr size_t maxJsonDepth = 256;

struct JsonFault {
  enum class Kind : uint8_t { Malformed, Unfinished, TooDeep };
  Kind kind;
  size_t offset;
  std::string message;
  std::string help;
};

struct JsonValue {
  enum class Kind : uint8_t { Null, Boolean, Number, String, Array, Object };
  Kind kind = Kind::Null;
  /// A view of the input.
  StringRef written;
  /// A string's content.
  StringRef string;
  /// For a member of an object: its key, and a view of that with its quotes.
  StringRef key;
  StringRef writtenKey;
  std::vector<JsonValue> members;
  /// Holds the string and the key where they have escapes. Otherwise they are views of the input.
  std::vector<std::unique_ptr<std::string>> decoded;

  bool isNull() const { return kind == Kind::Null; }
  bool isBoolean() const { return kind == Kind::Boolean; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isString() const { return kind == Kind::String; }
  bool isArray() const { return kind == Kind::Array; }
  bool isObject() const { return kind == Kind::Object; }
  /// An array that holds nothing but strings.
  bool isStringArray() const;
  /// A string's content, or any other value as it is written.
  StringRef text() const { return isString() ? string : written; }
  /// The last member with this key, or null.
  const JsonValue *find(StringRef name) const;
  /// The same; or of an array, the element whose index `name` spells.
  const JsonValue *child(StringRef name) const;
  /// A member's content, if it is a string; else empty.
  StringRef stringAt(StringRef name) const;
};

inline bool isTrue(const JsonValue *value) { return value && value->written == "true"; }
inline bool isFalse(const JsonValue *value) { return value && value->written == "false"; }

/// Builds nothing.
std::optional<JsonFault> checkJson(StringRef text);

/// Fills in `members` down to `depth` levels below the root. With `take`, the root's own members go
/// there one by one instead. After a fault, `root` has the members that were complete.
std::optional<JsonFault> readJson(StringRef text, size_t depth, JsonValue &root,
                                  function_ref<void(JsonValue &)> take = nullptr,
                                  size_t depthLimit = maxJsonDepth);

/// Valid JSON without the blank space between its tokens.
std::string compactJson(StringRef json);

/// Puts U+FFFD in place of each escape that is half of a surrogate pair, which UTF-8 cannot hold.
/// JavaScript writes one when it has cut a text inside a character. No offset changes.
void replaceLoneSurrogates(std::string &json);

} // namespace dialc
