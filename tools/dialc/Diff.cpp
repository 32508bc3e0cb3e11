#include "Files/Output.h"
#include "InputFlags.h"
#include "Review/DiffReport.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

namespace dialc {
namespace {

/// Git gives this name to the missing side of a file that was added or removed.
constexpr StringRef noFile = "/dev/null";

StringRef withoutEnding(StringRef name) {
  return name.drop_back(std::max(dialEnding(name).size(), wuceEnding(name).size()));
}

/// By their paths within a folder.
using Turns = std::map<std::string, std::string>;

/// A file that has no namesake is paired with one that differs only in its ending.
std::vector<FileDiff> pairUp(const Turns &older, const Turns &newer) {
  std::multimap<StringRef, std::string> unpaired;
  for (const auto &[name, path] : older)
    if (!newer.contains(name))
      unpaired.emplace(withoutEnding(name), path);
  std::vector<FileDiff> files;
  for (const auto &[name, path] : newer) {
    FileDiff &file = files.emplace_back(FileDiff{.newName = path});
    if (auto namesake = older.find(name); namesake != older.end())
      file.oldName = namesake->second;
    else if (auto other = unpaired.extract(withoutEnding(name)))
      file.oldName = other.mapped();
  }
  for (const std::string &path : llvm::make_second_range(unpaired))
    files.push_back({.oldName = path});
  return files;
}

class DiffCommand {
public:
  Expected<Exit> run(const Invocation &invocation) {
    input.paths.setDescription("OLD NEW");
    if (Error error = input.parse(invocation, &output))
      return error;
    if (input.paths.size() != 2)
      return failure("name the old file or folder, and then the new one");
    if (input.paths[0] == "-" && input.paths[1] == "-")
      return failure("only one side can be standard input");
    Expected<std::vector<FileDiff>> files = findPairs(input.paths[0], input.paths[1]);
    if (!files)
      return files.takeError();
    for (FileDiff &file : *files) {
      if (Error error = input.protectFrom(output, {file.oldName, file.newName}))
        return error;
      compare(file);
    }

    bool isFaulty = llvm::any_of(*files, [](const FileDiff &file) { return file.isFaulty; });
    DiffReport report(std::move(*files), llvm::all_of(input.paths, isFolder));
    Exit exit = isFaulty ? Exit::Error : (report.isSame() ? Exit::Success : Exit::Faults);
    return exitAfter(save(output, print(report), {}), exit);
  }

private:
  enum class Form : uint8_t { Text, Markdown, Json };

  static bool isFolder(const std::string &path) { return llvm::sys::fs::is_directory(path); }

  std::string print(const DiffReport &report) const {
    if (form == Form::Text)
      return report.text({output == "-" && wantsColour(STDOUT_FILENO)});
    return form == Form::Markdown ? report.markdown() : report.json() + "\n";
  }

  /// A copy of a folder is compared under the exclusions of both places.
  Expected<Turns> turnsIn(const std::string &folder, const std::string &otherFolder) const {
    FoundFiles found =
        findFiles(folder, [](StringRef name) { return withoutEnding(name) != name; }, input.config);
    if (!found.failures.empty())
      return failure(found.failures.front());
    llvm::for_each(found.warnings, printWarning);
    std::string root = withSlash(absolutePath(folder));
    std::string otherRoot = withSlash(absolutePath(otherFolder));
    Turns turns;
    for (const std::string &path : found.paths)
      if (std::string name = absolutePath(path).substr(root.size()); !isExcluded(otherRoot, name))
        turns[name] = path;
    return turns;
  }

  bool isExcluded(const std::string &root, StringRef name) const {
    for (StringRef part = name; !part.empty(); part = llvm::sys::path::parent_path(part))
      if (input.config.isExcluded(root + part.str(), part != name))
        return true;
    return false;
  }

  Expected<std::vector<FileDiff>> findPairs(const std::string &older, const std::string &newer) {
    if (!isFolder(older) && !isFolder(newer))
      return std::vector<FileDiff>{{older == noFile ? "" : older, newer == noFile ? "" : newer}};
    std::array<Turns, 2> sides;
    for (size_t side = 0; side < sides.size(); ++side) {
      const std::string &path = input.paths[side];
      const std::string &other = input.paths[1 - side];
      if (!isFolder(path))
        sides[side][llvm::sys::path::filename(path).str()] = path;
      else if (Error error = turnsIn(path, isFolder(other) ? other : path).moveInto(sides[side]))
        return error;
    }
    std::vector<FileDiff> files = pairUp(sides[0], sides[1]);
    if (files.empty())
      return failure("nothing to compare: no file there has an ending that dialc looks for, or all "
                     "are excluded");
    if (isFolder(older) && isFolder(newer))
      return files;
    std::erase_if(
        files, [](const FileDiff &file) { return file.oldName.empty() || file.newName.empty(); });
    const std::string &single = isFolder(older) ? newer : older;
    if (files.empty())
      return failure(llvm::sys::fs::exists(single)
                         ? "the folder has no turn with the name of '" + single + "'"
                         : "cannot read '" + single + "': No such file or directory");
    return files;
  }

  /// Warnings are left to `check`, unless they stop the command.
  std::optional<Compilation> read(const std::string &path, FileDiff &file) const {
    if (path.empty())
      return std::nullopt;
    Expected<Compilation> compilation = input.compile(path);
    if (!compilation)
      printError(llvm::toString(compilation.takeError()));
    else if (input.fails(totalsOf(compilation->diagnostics)))
      input.report(*compilation);
    else if (!ValidTurn::of(*compilation))
      printError("'" + path + "' holds no DIAL");
    else
      return std::move(*compilation);
    file.isFaulty = true;
    return std::nullopt;
  }

  void compare(FileDiff &file) {
    // An old version is often a copy, at a path for which the configuration names no events.
    std::vector<std::string> &externals = input.settings.options.externals;
    size_t common = externals.size();
    for (const std::string &path : {file.oldName, file.newName})
      if (!path.empty())
        llvm::append_range(externals, input.config.externalsOf(absolutePath(path)));
    std::optional<Compilation> before = read(file.oldName, file);
    std::optional<Compilation> after = read(file.newName, file);
    externals.resize(common);
    if (!file.isFaulty)
      file.changes = diff(before ? ValidTurn::of(*before) : std::nullopt,
                          after ? ValidTurn::of(*after) : std::nullopt, input.settings.options);
  }

  InputFlags input{InputFlags::Takes::Paths};
  OutputFlag output;
  cl::opt<Form> form{"format", cl::desc("How to print the changes"), shown(),
                     cl::values(clEnumValN(Form::Text, "text", "For a terminal (default)"),
                                clEnumValN(Form::Markdown, "markdown", "For a pull request"),
                                clEnumValN(Form::Json, "json", "For a program"))};
};

} // namespace

Expected<Exit> runDiff(const Invocation &invocation) { return DiffCommand().run(invocation); }

} // namespace dialc
