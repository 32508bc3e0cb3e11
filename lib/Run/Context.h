// The keys that declares, answers and `--set` give values.
#pragma once

#include "Syntax/Tree.h"

#include <map>
#include <optional>

namespace dialc {

class Context {
public:
  /// With no JSON, the key is unset.
  void set(StringRef key, std::string json);
  void setAll(const Context &other);

  /// The text with each `{{key}}` that has a value replaced by it.
  std::string fillIn(StringRef prose) const;
  /// One object with every key.
  std::string asJson() const;
  /// By name, as DIAL_KEY. A value that the environment cannot hold has no text.
  std::map<std::string, std::optional<std::string>> variables() const;
  /// Rises with each change.
  size_t version() const { return changes; }

private:
  struct Entry {
    std::string json;
    size_t setAt;
  };

  std::map<std::string, Entry, std::less<>> entries;
  size_t changes = 0;
};

/// As JSON: a declare's payload (an array, if it has several), or else its text.
std::string declaredValue(const Item &declare);

/// A string's content, or any other JSON value as it is.
std::string textOfJson(StringRef json);

} // namespace dialc
