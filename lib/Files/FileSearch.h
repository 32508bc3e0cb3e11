// Expands the paths of a command line into files.
#pragma once

#include "Frontend/Config.h"

namespace dialc {

struct FoundFiles {
  /// In the order given; a folder's files by name.
  std::vector<std::string> paths;
  /// One message for each folder that could not be read.
  std::vector<std::string> failures;
  /// One for each folder that git could not answer for.
  std::vector<std::string> warnings;
};

/// A folder is searched for the names that `wanted` accepts, but for what git ignores and the
/// configuration excludes. Any other path is taken as it is.
FoundFiles findFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef)> wanted,
                     const Config &config);

} // namespace dialc
