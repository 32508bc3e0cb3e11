// The keys that declares, answers and the host give values.
#pragma once

#include "Session/Secrets.h"
#include "Syntax/Json.h"
#include "Syntax/Tree.h"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace dialc {

class Rows;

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
  /// The result of a `sql` step, if the value is all of one.
  std::shared_ptr<const Rows> rows = nullptr;

  bool operator==(const Value &) const = default;
};

class Context {
public:
  struct Entry {
    Value value;
    /// The host gave the value, and nothing in a turn replaces it.
    bool fromHost = false;
    size_t setAt = 0;
  };

  /// With no JSON, the key is unset. Only the host can change a key that `findHostEntry` finds.
  void set(StringRef key, Value value, bool fromHost = false);
  /// The key's entry, or else the host's for it; or null.
  const Entry *find(StringRef key) const;
  /// The host's entry for any spelling of the key that gives the same variable; or null.
  const Entry *findHostEntry(StringRef key) const;
  /// The host's key that has this variable's name, as DIAL_KEY, or else the newest; or null.
  const Entry *findVariable(StringRef name) const;
  const auto &all() const { return entries; }

  /// The member of a handover that lists the keys which are the host's.
  static constexpr StringRef hostKeysMember = "dialc:host";
  /// One object for the next turn to start with. It has no value that is flawed or holds a secret,
  /// but the key of such a value stays the host's, unless it is one of `secretKeys`.
  std::string handover(const Secrets &secrets, ArrayRef<StringRef> secretKeys) const;
  static Context fromHandover(const JsonValue &object);

  /// Rises with each change.
  size_t version() const { return changes; }
  /// Returns the present version, which the next two functions can give from now on.
  size_t pin() { return pinned = changes; }
  /// One object, with every key whose value has no flaw.
  std::string asJson(size_t version = latest) const;
  /// By name, as DIAL_KEY. A value that is flawed or does not fit in the environment has no text.
  std::map<std::string, std::optional<std::string>> variables(size_t version = latest) const;
  /// Nothing if the value is flawed, too long or has a NUL.
  static std::optional<std::string> variableText(StringRef name, const Value &value);

private:
  static constexpr size_t latest = SIZE_MAX;

  struct Retired {
    std::string key;
    Entry entry;
    size_t replacedAt;
  };

  /// Of the keys with one variable, the last in this order gives it its value.
  using Rank = std::pair<bool, size_t>;
  static Rank rankOf(const Entry &entry) { return {entry.fromHost, entry.setAt}; }

  void unset(StringRef key);
  std::map<StringRef, const Entry *> entriesAt(size_t version) const;

  std::map<std::string, Entry, std::less<>> entries;
  /// The keys of each variable.
  std::map<std::string, std::map<Rank, std::string>, std::less<>> spellings;
  /// The entries that are gone, and that a pinned version has.
  std::vector<Retired> retired;
  size_t changes = 0;
  size_t pinned = 0;
};

/// Whether two texts are the same JSON value, whatever their layout and the order of their keys.
bool isSameJson(StringRef a, StringRef b);

} // namespace dialc
