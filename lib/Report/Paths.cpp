#include "Report/Paths.h"

#include <filesystem>

namespace dialc {

std::string repositoryPath(StringRef name) {
  std::filesystem::path path = name.str();
  std::error_code error;
  if (std::filesystem::path relative =
          path.is_absolute()
              ? std::filesystem::proximate(path.parent_path(), error) / path.filename()
              : path;
      !error)
    path = relative;
  return path.lexically_normal();
}

} // namespace dialc
