#include "Files/FileSearch.h"

#include "Basic/Parallel.h"
#include "Files/GitIgnore.h"
#include "Files/Paths.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <set>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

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
  using Entry = std::pair<std::string, fs::file_type>;

  void start(const std::string &folder) {
    ignored.clear();
    search(folder, withSlash(absolutePath(folder)), isInRepository(folder), false);
  }

  /// `asked` says that git's answer for a folder above covers this one.
  void search(const std::string &folder, const std::string &absolute, bool mustAsk, bool asked) {
    fs::UniqueID identity;
    if (!fs::getUniqueID(folder, identity) && !visited.insert(identity).second)
      return;
    std::vector<Entry> entries = list(folder);
    auto holds = [&](StringRef ending) {
      return llvm::any_of(entries,
                          [&](const Entry &e) { return StringRef(e.first).endswith(ending); });
    };
    if (mustAsk || holds("/.git") || (!asked && holds("/.gitignore"))) {
      askGit(folder, absolute);
      asked = true;
    }
    for (auto &[path, type] : entries)
      visit(path, type, absolute, asked);
  }

  std::vector<Entry> list(const std::string &folder) {
    std::error_code error;
    std::vector<Entry> entries;
    for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
         entry.increment(error))
      entries.emplace_back(entry->path(), entry->type());
    if (error)
      found.failures.push_back("cannot read '" + folder + "': " + error.message());
    llvm::sort(entries, llvm::less_first());
    return entries;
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

  void visit(std::string &path, fs::file_type listedType, const std::string &parent, bool asked) {
    bool isLink = listedType == fs::file_type::symlink_file;
    fs::file_type type =
        isLink || listedType == fs::file_type::type_unknown ? fs::get_file_type(path) : listedType;
    bool isFolder = type == fs::file_type::directory_file;
    StringRef name = StringRef(path).rsplit('/').second;
    // A dangling link is listed, to be reported as unreadable; a pipe would block.
    bool isFile = type == fs::file_type::regular_file || type == fs::file_type::status_error;
    if ((isFolder ? name == ".git" : !isFile || !wanted(name)) || isSkipped(parent, name, isFolder))
      return;
    if (!isFolder)
      found.paths.push_back(StringRef(path).startswith("./") ? path.substr(2) : std::move(path));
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
  // In a long list from a shell's glob, asking what each path is takes a tenth of the time.
  Threads *threads = config.settings.options.threadsFor(paths.size());
  inParallel(paths.size(), threads, [&](size_t begin, size_t end) -> Delivery {
    std::vector<bool> isFolder;
    for (const std::string &path : paths.slice(begin, end - begin))
      isFolder.push_back(path != "-" && fs::is_directory(path));
    return [&, begin, isFolder = std::move(isFolder)] {
      for (size_t index = 0; index < isFolder.size(); ++index)
        isFolder[index] ? search.run(paths[begin + index])
                        : found.paths.push_back(paths[begin + index]);
    };
  });
  return found;
}

} // namespace dialc
