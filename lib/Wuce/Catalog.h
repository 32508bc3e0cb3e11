// The table that turns a WUCE action into a command, and a command back into an action.
#pragma once

#include "Basic/Failure.h"
#include "Wuce/Quoting.h"

namespace dialc {

struct Action {
  std::string domain;
  std::string type;
  /// A JSON object, or empty.
  std::string meta;
};

struct Command {
  std::string env;
  std::string text;
  /// The offsets of the braces that open no reference.
  std::vector<size_t> literalBraces;

  bool operator==(const Command &) const = default;
};

/// The offsets of the braces in a value that DIAL would take for a reference, or for a slip of one.
std::vector<size_t> findBracesToEscape(StringRef value);

class Catalog {
public:
  struct Entry {
    /// A value, and the fixed text after it.
    struct Slot {
      std::string key;
      const Quoting *quoting;
      std::string after;
    };

    std::string domain;
    std::string type;
    std::string env;
    /// The fixed text before the first slot.
    std::string start;
    std::vector<Slot> slots;
    std::vector<std::string> keys;
  };

  /// Adds entries, which take precedence over the built-in ones and those added before.
  Error add(StringRef json);

  /// Nothing unless an entry has exactly the meta's keys, and XML can hold the result.
  std::optional<Command> commandFor(StringRef domain, StringRef type, const JsonValue &meta) const;
  std::optional<Command> commandFor(const Action &action) const;
  /// An action that gives exactly this command; `exec` if no entry does.
  Action actionFor(const Command &command) const;

  /// The entries for one action, which differ in their keys.
  std::vector<const Entry *> entriesFor(StringRef domain, StringRef type) const;

  /// Calls `visit` in order of precedence, until it returns true.
  void search(function_ref<bool(const Entry &)> visit) const;

private:
  std::vector<Entry> added;
};

} // namespace dialc
