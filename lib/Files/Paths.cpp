#include "Files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <filesystem>

namespace dialc {
namespace {

/// In any letter case. Nearly every ending is in lower case, which is much quicker to compare.
bool hasEnding(StringRef path, StringRef ending) {
  return endsWith(path, ending) || endsWithAnyCase(path, ending);
}

StringRef endingAmong(StringRef path, ArrayRef<StringRef> endings) {
  const StringRef *found =
      llvm::find_if(endings, [&](StringRef ending) { return hasEnding(path, ending); });
  return found == endings.end() ? StringRef() : *found;
}

} // namespace

std::string absolutePath(StringRef path) {
  llvm::SmallString<256> absolute;
  // The working folder is not kept, since the host of the library may change it.
  if (llvm::sys::path::is_relative(path))
    std::ignore = llvm::sys::fs::real_path(".", absolute);
  llvm::sys::path::append(absolute, path);
  llvm::sys::path::remove_dots(absolute, true);
  return absolute.str().str();
}

std::string repositoryPath(StringRef name) {
  // Nearly every name is relative and normal already, and std::filesystem is slow to see that.
  if (!startsWith(name, "/") && !startsWith(name, ".") && !std::string_view(name).contains("/.") &&
      !std::string_view(name).contains("//"))
    return name.str();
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

StringRef dialEnding(StringRef path) { return endingAmong(path, dialEndings); }

StringRef wuceEnding(StringRef path) { return endingAmong(path, wuceEndings); }

InputKind kindOfName(StringRef path) {
  if (hasEnding(path, ".dial"))
    return InputKind::Reply;
  if (hasEnding(path, ".json"))
    return InputKind::JsonWuce;
  return endingAmong(path, {".md", ".markdown"}).empty() ? InputKind::Detect : InputKind::Markdown;
}

} // namespace dialc
