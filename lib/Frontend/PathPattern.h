// The configuration's patterns for paths, which are written as in a .gitignore.
#pragma once

#include "Basic/LLVM.h"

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

/// Whether a pattern matches the path, and the last that does is not negated.
bool leavesOut(ArrayRef<PathPattern> patterns, StringRef path, bool isFolder);

} // namespace dialc
