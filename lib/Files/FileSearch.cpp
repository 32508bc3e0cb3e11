#include "Files/FileSearch.h"

#include "Files/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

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
  struct IgnoreFile {
    /// Absolute, with a final slash.
    std::string folder;
    std::vector<PathPattern> patterns;
  };

  void start(const std::string &folder) {
    std::string absolute = absolutePath(folder);
    // Within a repository, the .gitignore files above the folder apply too.
    std::vector<StringRef> above;
    StringRef top = absolute;
    for (; !top.empty() && !fs::exists(top + "/.git"); top = above.back())
      above.push_back(llvm::sys::path::parent_path(top));
    ignoreFiles.clear();
    if (!top.empty()) {
      readIgnoreFile(withSlash(top), ".git/info/exclude");
      for (StringRef parent : llvm::reverse(above))
        readIgnoreFile(withSlash(parent), ".gitignore");
    }
    search(folder, withSlash(absolute));
  }

  void readIgnoreFile(const std::string &folder, StringRef name) {
    auto buffer = llvm::MemoryBuffer::getFile(folder + name);
    if (!buffer)
      return;
    IgnoreFile &file = ignoreFiles.emplace_back(IgnoreFile{folder});
    StringRef text = (*buffer)->getBuffer();
    text.consume_front(utf8ByteOrderMark);
    for (StringRef line : llvm::split(text, '\n')) {
      StringRef pattern = line.rtrim("\r ");
      if (!pattern.empty() && !pattern.startswith("#"))
        file.patterns.emplace_back(pattern.endswith("\\") ? line.take_front(pattern.size() + 1)
                                                          : pattern);
    }
  }

  bool isExcluded(StringRef folder, StringRef name, bool isFolder) const {
    if (config.excludes.empty() && ignoreFiles.empty())
      return false;
    std::string absolute = (folder + name).str();
    StringRef path = absolute;
    if (path.startswith(config.root) &&
        leavesOut(config.excludes, path.substr(config.root.size()), isFolder) == true)
      return true;
    for (const IgnoreFile &file : llvm::reverse(ignoreFiles))
      if (std::optional<bool> verdict =
              leavesOut(file.patterns, path.substr(file.folder.size()), isFolder))
        return *verdict;
    return false;
  }

  void search(const std::string &folder, const std::string &absolute) {
    fs::UniqueID identity;
    if (!fs::getUniqueID(folder, identity) && !visited.insert(identity).second)
      return;
    size_t inherited = ignoreFiles.size();
    readIgnoreFile(absolute, ".gitignore");

    std::error_code error;
    std::vector<std::pair<std::string, fs::file_type>> entries;
    for (fs::directory_iterator entry(folder, error, false), end; !error && entry != end;
         entry.increment(error))
      entries.emplace_back(entry->path(), entry->type());
    if (error)
      found.failures.push_back("cannot read '" + folder + "': " + error.message());
    llvm::sort(entries, llvm::less_first());
    for (auto &[path, type] : entries)
      visit(path, type, absolute);
    ignoreFiles.resize(inherited);
  }

  void visit(std::string &path, fs::file_type listedType, const std::string &parent) {
    bool isLink = listedType == fs::file_type::symlink_file;
    fs::file_type type =
        isLink || listedType == fs::file_type::type_unknown ? fs::get_file_type(path) : listedType;
    bool isFolder = type == fs::file_type::directory_file;
    StringRef name = StringRef(path).rsplit('/').second;
    // A dangling link is listed, to be reported as unreadable; a pipe would block.
    bool isFile = type == fs::file_type::regular_file || type == fs::file_type::status_error;
    if ((isFolder ? name == ".git" : !isFile || !wanted(name)) ||
        isExcluded(parent, name, isFolder))
      return;
    if (!isFolder)
      found.paths.push_back(StringRef(path).startswith("./") ? path.substr(2) : std::move(path));
    else if (isLink)
      linkedFolders.push_back(path);
    else
      search(path, parent + name.str() + "/");
  }

  function_ref<bool(StringRef)> wanted;
  const Config &config;
  FoundFiles &found;
  std::vector<IgnoreFile> ignoreFiles;
  std::vector<std::string> linkedFolders;
  std::set<fs::UniqueID> visited;
};

} // namespace

FoundFiles findFiles(ArrayRef<std::string> paths, function_ref<bool(StringRef)> wanted,
                     const Config &config) {
  // In a long list from a shell's glob, asking what each path is would take a tenth of the time.
  bool trustNames = paths.size() > 100;
  FoundFiles found;
  FolderSearch search(wanted, config, found);
  for (const std::string &path : paths) {
    if (path != "-" && !(trustNames && wanted(path)) && fs::is_directory(path))
      search.run(path);
    else
      found.paths.push_back(path);
  }
  return found;
}

} // namespace dialc
