// Expands the paths of a command line into files.
#pragma once

#include "Basic/LLVM.h"

#include <string>
#include <vector>

namespace dialc {

struct FoundFiles {
  /// In the order given; a folder's files by name.
  std::vector<std::string> paths;
  /// One message for each folder that could not be read.
  std::vector<std::string> failures;
};

/// A folder is searched for the names that `wanted` accepts. Any other path is taken as it is.
FoundFiles findFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef)> wanted);

bool isDialName(StringRef path);
bool isWuceName(StringRef path);

} // namespace dialc
