// The literal paths that a step names, and what it does to them.
#pragma once

#include "Basic/Source.h"

#include <string>
#include <vector>

namespace dialc {

/// A longer word is taken for text, which bounds the work for the folders above a path.
constexpr size_t maxPathSize = 256;

struct PathUse {
  /// The kinds from MakesFolder on change the path.
  enum class Kind : uint8_t { Names, Runs, MakesFolder, Appends, Writes, Deletes };
  Kind kind;
  /// The path has no `.` or `..`, and starts at the step's first folder unless it is absolute.
  std::string path;
  Range range;

  bool changesPath() const { return kind >= Kind::MakesFolder; }
};

/// The path with no `.` or `..`, and no doubled or final slash. The path must not be empty.
std::string withoutDots(std::string path);

/// The strings of a Python step that look like paths: each has a dot or a slash, and no blank.
std::vector<PathUse> findQuotedPaths(StringRef text);

} // namespace dialc
