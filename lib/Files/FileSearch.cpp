#include "Files/FileSearch.h"

#include "Files/GitIgnore.h"
#include "Files/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/FileSystem.h"

#include <dirent.h>
#include <set>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

struct Entry {
  /// The first bytes of the name as a number, which is quick to compare.
  uint64_t start;
  StringRef name;
  /// As `readdir` gives it.
  unsigned char type;
};

/// In the order of their names, which `names` holds. LLVM's iterator builds a path for each entry,
/// and takes twice as long.
std::error_code listFolder(const std::string &folder, llvm::BumpPtrAllocator &names,
                           std::vector<Entry> &entries) {
  std::unique_ptr<DIR, int (*)(DIR *)> listing(opendir(folder.c_str()), closedir);
  if (!listing)
    return {errno, std::generic_category()};
  for (const dirent *entry = nullptr; errno = 0, (entry = readdir(listing.get()));) {
    StringRef name = entry->d_name;
    uint64_t start = 0;
    for (size_t at = 0; at < sizeof start; ++at)
      start = start << 8 | (at < name.size() ? name.bytes_begin()[at] : 0);
    if (name != "." && name != "..")
      entries.push_back({start, name.copy(names), entry->d_type});
  }
  std::error_code error(errno, std::generic_category());
  std::sort(entries.begin(), entries.end(), [](const Entry &a, const Entry &b) {
    return a.start != b.start ? a.start < b.start : a.name < b.name;
  });
  return error;
}

class FolderSearch {
public:
  FolderSearch(function_ref<bool(StringRef)> wanted, const Config &config, FoundFiles &found)
      : wanted(wanted), config(config), found(found) {}

  void run(const std::string &folder) {
    start(folder);
    // Links come last, so that a folder is listed under its own name if that is in the search too.
    while (!linkedFolders.empty())
      for (const std::string &link : std::exchange(linkedFolders, {}))
        start(link);
  }

private:
  void start(const std::string &folder) {
    ignored.clear();
    search(folder, withSlash(absolutePath(folder)), isInRepository(folder), false);
  }

  /// `asked` says that git's answer for a folder above covers this one.
  void search(const std::string &folder, const std::string &absolute, bool mustAsk, bool asked) {
    fs::UniqueID identity;
    if (!fs::getUniqueID(folder, identity) && !visited.insert(identity).second)
      return;
    llvm::BumpPtrAllocator names;
    std::vector<Entry> entries;
    if (std::error_code error = listFolder(folder, names, entries))
      found.failures.push_back("cannot read '" + folder + "': " + error.message());
    auto holds = [&](StringRef name) {
      auto entry = llvm::partition_point(entries, [&](const Entry &e) { return e.name < name; });
      return entry != entries.end() && entry->name == name;
    };
    if (mustAsk || holds(".git") || (!asked && holds(".gitignore"))) {
      askGit(folder, absolute);
      asked = true;
    }
    std::string prefix = withSlash(folder);
    if (found.paths.empty())
      found.paths.reserve(entries.size());
    for (const Entry &entry : entries)
      visit(llvm::join_items("", prefix, entry.name), entry, absolute, asked);
  }

  void askGit(const std::string &folder, const std::string &absolute) {
    std::optional<std::vector<std::string>> paths = ignoredPaths(folder);
    if (!paths)
      return found.warnings.push_back("git is missing or fails in '" + folder +
                                      "', so the files that it ignores are not skipped");
    for (const std::string &path : *paths)
      ignored.insert(absolute + path);
  }

  bool isSkipped(StringRef parent, StringRef name, bool isFolder) const {
    if (config.excludes.empty() && ignored.empty())
      return false;
    std::string absolute = (parent + name).str();
    return ignored.contains(absolute) || config.isExcluded(absolute, isFolder);
  }

  static fs::file_type typeOf(const std::string &path, const Entry &entry) {
    if (entry.type == DT_LNK || entry.type == DT_UNKNOWN)
      return fs::get_file_type(path);
    return entry.type == DT_DIR
               ? fs::file_type::directory_file
               : (entry.type == DT_REG ? fs::file_type::regular_file : fs::file_type::type_unknown);
  }

  void visit(std::string path, const Entry &entry, const std::string &parent, bool asked) {
    bool isLink = entry.type == DT_LNK;
    fs::file_type type = typeOf(path, entry);
    bool isFolder = type == fs::file_type::directory_file;
    StringRef name = entry.name;
    // A dangling link is listed, to be reported as unreadable; a pipe would block.
    bool isFile = type == fs::file_type::regular_file || type == fs::file_type::status_error;
    if ((isFolder ? name == ".git" : !isFile || !wanted(name)) || isSkipped(parent, name, isFolder))
      return;
    if (!isFolder)
      found.paths.push_back(startsWith(path, "./") ? path.substr(2) : std::move(path));
    else if (isLink)
      linkedFolders.push_back(path);
    else
      search(path, parent + name.str() + "/", false, asked);
  }

  function_ref<bool(StringRef)> wanted;
  const Config &config;
  FoundFiles &found;
  /// Absolute paths.
  llvm::StringSet<> ignored;
  std::vector<std::string> linkedFolders;
  std::set<fs::UniqueID> visited;
};

} // namespace

FoundFiles findFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef)> wanted,
                     const Config &config) {
  FoundFiles found;
  FolderSearch search(wanted, config, found);
  for (const std::string &path : paths)
    if (path != "-" && fs::is_directory(path))
      search.run(path);
    else
      found.paths.push_back(path);
  return found;
}

} // namespace dialc
