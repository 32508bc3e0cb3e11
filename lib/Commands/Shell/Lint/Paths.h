// Finds the literal paths that a shell script names, and what it does to them.
#pragma once

#include "Commands/Shell/Parse/Calls.h"

namespace dialc {

struct PathUse {
  enum class Kind : uint8_t { Names, MakesFolder, Appends, Writes, Deletes };
  Kind kind;
  /// With no `.` or `..`, and from the folder that the step starts in unless it is absolute.
  std::string path;
  Range range;
};

/// Any literal argument may be a path, so most uses are of kind Names.
std::vector<PathUse> findPaths(StringRef text, ArrayRef<Slot> slots);

/// The strings of a Python step that look like paths: each has a dot or a slash, and no blank.
std::vector<PathUse> findQuotedPaths(StringRef text);

/// Whether the node is a redirection into a file.
bool writesFile(const ShellScript &script, const ShellNode &node);

/// Whether one of the programs can delete or write a path.
bool changesFiles(const ShellCalls &calls);

} // namespace dialc
