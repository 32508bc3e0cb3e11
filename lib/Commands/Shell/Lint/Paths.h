// Finds the literal paths that a shell script names, and what it does to them.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

namespace dialc {

/// Takes the commands and redirections of a script in their order, and follows each `cd`. Any
/// literal argument may be a path, so most uses are of kind Names.
class PathFinder {
public:
  explicit PathFinder(std::vector<PathUse> &uses) : uses(uses) {}

  void addCommand(const ShellCalls &calls);
  void addRedirect(const ShellScript &script, const ShellNode &redirect);

private:
  /// Gives nothing if the path is not known.
  std::optional<std::string> resolve(const Argument &argument) const;
  void add(PathUse::Kind kind, Argument argument);
  /// Gives false if the form does not apply.
  bool addChanges(const Form &form, const ShellCall &call);

  std::vector<PathUse> &uses;
  /// Where the last `cd` led; nothing if that is not known.
  std::optional<std::string> folder = "";
};

/// Whether the node is a redirection into a file.
bool writesFile(const ShellScript &script, const ShellNode &node);

} // namespace dialc
