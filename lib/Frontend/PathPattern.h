// Patterns for paths, as .gitignore has them.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

class PathPattern {
public:
  explicit PathPattern(StringRef pattern);

  /// `path` is relative to the folder that the pattern belongs to.
  bool matches(StringRef path, bool isFolder) const;
  /// Whether it matches the file, or a folder on the way to it.
  bool covers(StringRef file) const;

  /// It starts with `!`.
  bool negated = false;

private:
  std::vector<std::string> parts;
  bool foldersOnly = false;
};

/// What the last pattern that matches says: to leave the path out, or, negated, to keep it.
std::optional<bool> leavesOut(ArrayRef<PathPattern> patterns, StringRef path, bool isFolder);

} // namespace dialc
