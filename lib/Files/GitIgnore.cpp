#include "Files/GitIgnore.h"

#include "Commands/Shell/Parse/Quoting.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cstdio>

namespace dialc {
namespace {

namespace fs = llvm::sys::fs;

/// A git hook sets these for its own repository, and the folder may be in another.
constexpr StringRef prologue = "exec 2>/dev/null </dev/null; unset CDPATH GIT_DIR GIT_WORK_TREE "
                               "GIT_INDEX_FILE GIT_COMMON_DIR; ";
constexpr StringRef inScratchRepository =
    R"(scratch=$(mktemp -d) && trap 'rm -r "$scratch"' EXIT && )"
    R"(export GIT_DIR="$scratch" GIT_WORK_TREE=. && git init -q --template= && )";
/// A repository must not choose a program to run, as its `fsmonitor` would. `ls-files` fails deep
/// inside an ignored folder; one that the user named is searched whole.
constexpr StringRef query =
    "{ git -c core.fsmonitor= ls-files -z --others --ignored --exclude-standard --directory || "
    "git -c core.fsmonitor= check-ignore -q .; }";

} // namespace

bool isInRepository(StringRef folder) {
  llvm::SmallString<256> real;
  if (fs::real_path(folder, real))
    return false;
  for (StringRef at = real; !at.empty(); at = llvm::sys::path::parent_path(at))
    if (fs::exists(at + "/.git"))
      return true;
  return false;
}

std::optional<std::vector<std::string>> ignoredPaths(StringRef folder) {
  std::string script =
      (prologue + "cd -P " + (startsWith(folder, "/") ? "" : "./") + shellQuote(folder) + " && " +
       (isInRepository(folder) ? "" : inScratchRepository) + query)
          .str();
  // NOLINTNEXTLINE(bugprone-command-processor): the folder is quoted.
  FILE *pipe = popen(script.c_str(), "re");
  if (!pipe)
    return std::nullopt;
  std::string output;
  std::array<char, BUFSIZ> buffer;
  while (size_t count = std::fread(buffer.data(), 1, buffer.size(), pipe))
    output.append(buffer.data(), count);
  if (pclose(pipe) != 0)
    return std::nullopt;
  std::vector<std::string> paths;
  for (StringRef path : llvm::split(output, '\0'))
    if (!path.empty())
      paths.push_back(path.rtrim('/').str());
  return paths;
}

} // namespace dialc
