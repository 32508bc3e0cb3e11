// The changes of one or more turns, for a terminal, a pull request or a program.
#pragma once

#include "Basic/Colour.h"
#include "Review/Diff.h"

namespace dialc {

struct FileDiff {
  /// One is empty for a file that was added or removed.
  std::string oldName, newName;
  std::vector<Change> changes;
  /// A side could not be read, or has an error.
  bool isFaulty = false;

  bool isSame() const { return changes.empty() && !isFaulty && oldName.empty() == newName.empty(); }
};

struct DiffReport {
  /// The files with a lost yes come first.
  DiffReport(std::vector<FileDiff> files, bool namesFiles);

  bool isSame() const;
  std::string text(Painter paint = {}) const;
  std::string markdown() const;
  std::string json() const;
  /// For one file: what `dialc_diff` returns.
  std::string libraryResult() const;

  std::vector<FileDiff> files;
  /// The files come from folders, and so the reader does not know their names.
  bool namesFiles;
};

} // namespace dialc
