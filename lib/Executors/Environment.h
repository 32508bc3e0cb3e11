// The environment variables that a step gets.
#pragma once

#include "Session/Secrets.h"

#include <map>
#include <string>
#include <vector>

namespace dialc {

/// dialc's own.
Variables processVariables();

class Environment {
public:
  /// dialc's own, changed so that no program waits for an editor, a pager or a password.
  static Environment unattended();

  void set(StringRef name, StringRef value) { entries[name.str()] = (name + "=" + value).str(); }
  void unset(StringRef name) { entries.erase(name.str()); }
  /// Empty for an unset variable.
  StringRef get(StringRef name) const;

  /// As execve takes them, with those of `overrides` in place of its own. Both must outlive them.
  std::vector<char *> pointers(const Environment &overrides) const;

private:
  /// NAME=VALUE, by name.
  std::map<std::string, std::string, std::less<>> entries;
};

} // namespace dialc
