// TOML as a tree that knows the bytes of each key and value, so that a file can be edited in place.
#pragma once

#include "Testing/Verdict.h"

namespace dialc {

struct TomlValue {
  /// A date or a time is a String, as it is written.
  enum class Kind : uint8_t { String, Boolean, Number, Array, Table };

  Kind kind = Kind::Table;
  /// A table in braces. The range of any other is only its header or its key.
  bool isInline = false;
  Range range;
  /// For a member of a table.
  std::string key;
  Range keyRange;
  /// A string's content; a boolean or a number as JSON.
  std::string text;
  /// In the order of the file.
  std::vector<TomlValue> members;

  bool isString() const { return kind == Kind::String; }
  bool isArray() const { return kind == Kind::Array; }
  bool isTable() const { return kind == Kind::Table; }
  const TomlValue *find(StringRef name) const;
  /// Empty if there is no such member.
  ArrayRef<TomlValue> membersOf(StringRef name) const;
  /// The elements of an array; any other value alone.
  ArrayRef<TomlValue> asList() const {
    return isArray() ? ArrayRef<TomlValue>(members) : ArrayRef<TomlValue>(*this);
  }
  std::string toJson() const;
};

/// Adds to `faults` if the text is no TOML, or holds a value that JSON cannot.
TomlValue readToml(StringRef text, std::vector<TestFailure> &faults);

std::string tomlString(StringRef text);
/// `KEY = VALUE`, with quotes around a key that needs them.
std::string tomlMember(StringRef key, StringRef value);
/// These two take elements and members that are TOML already, and give one line.
std::string tomlArray(ArrayRef<std::string> elements);
std::string tomlTable(ArrayRef<std::string> members);
/// JSON that TOML cannot hold, such as a null, becomes a string with that JSON in it.
std::string tomlOfJson(StringRef json);

} // namespace dialc
