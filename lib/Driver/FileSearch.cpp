#include "Driver/FileSearch.h"

#include "llvm/Support/FileSystem.h"

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

void search(const std::string &folder, function_ref<bool(StringRef)> wanted, FoundFiles &found) {
  std::error_code error;
  std::vector<std::pair<std::string, bool>> entries;
  for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
       entry.increment(error))
    entries.emplace_back(entry->path(), entry->type() == fs::file_type::directory_file);
  if (error)
    found.failures.push_back("cannot read '" + folder + "': " + error.message());
  llvm::sort(entries);
  for (auto &[path, isFolder] : entries) {
    if (isFolder)
      search(path, wanted, found);
    else if (wanted(path))
      found.paths.push_back(std::move(path));
  }
}

} // namespace

FoundFiles findFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef)> wanted) {
  FoundFiles found;
  for (const std::string &path : paths) {
    if (path != "-" && fs::is_directory(path))
      search(path, wanted, found);
    else
      found.paths.push_back(path);
  }
  return found;
}

bool isDialName(StringRef path) {
  return path.endswith_insensitive(".dial") || path.endswith_insensitive(".dial.xml");
}

bool isWuceName(StringRef path) {
  return path.endswith_insensitive(".wuce") || path.endswith_insensitive(".wuce.json") ||
         path.endswith_insensitive(".wuce.xml");
}

} // namespace dialc
