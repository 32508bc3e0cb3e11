// The keys that declares, answers and the host give values.
#pragma once

#include "Syntax/Tree.h"

#include <map>
#include <optional>

namespace dialc {

/// Why a value is not the true one. Prose may show such a value, and no command gets it.
enum class Flaw : uint8_t { None, Masked, Cut, NotText, Incomplete, Pretended };

/// As the log has it: "masked". Empty for None.
StringRef nameOf(Flaw flaw);
std::optional<Flaw> flawNamed(StringRef name);
/// For a message, after the value's name: "was cut, …".
StringRef describe(Flaw flaw);

struct Value {
  /// Empty if there is no value.
  std::string json;
  Flaw flaw = Flaw::None;

  bool operator==(const Value &) const = default;
};

class Context {
public:
  struct Entry {
    Value value;
    /// The host gave the value, and no declare replaces it.
    bool fromHost = false;
    size_t setAt = 0;
  };

  /// With no JSON, the key is unset.
  void set(StringRef key, Value value, bool fromHost = false);
  /// Null if the key is unset.
  const Entry *find(StringRef key) const;
  /// The newest key that has this variable's name, as DIAL_KEY; or null.
  const Entry *findVariable(StringRef name) const;
  const auto &all() const { return entries; }

  /// One object, with every key whose value has no flaw.
  std::string asJson() const;
  /// By name, as DIAL_KEY. A value that is flawed or does not fit in the environment has no text.
  std::map<std::string, std::optional<std::string>> variables() const;
  /// Rises with each change.
  size_t version() const { return changes; }

private:
  std::map<std::string, Entry, std::less<>> entries;
  size_t changes = 0;
};

/// As JSON: a declare's payload (an array, if it has several), or else its text.
std::string declaredValue(const Item &declare);

} // namespace dialc
