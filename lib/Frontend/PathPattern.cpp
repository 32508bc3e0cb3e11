#include "Frontend/PathPattern.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fnmatch.h>
#include <optional>

namespace dialc {

PathPattern::PathPattern(StringRef pattern) {
  negated = pattern.consume_front("!");
  foldersOnly = pattern.consume_back("/");
  if (!pattern.contains('/'))
    parts.emplace_back("**");
  for (StringRef part : llvm::split(pattern, '/'))
    if (!part.empty() && part != ".")
      parts.push_back(part.str());
  // `a/**` is what is inside `a`, and not `a` itself.
  if (!parts.empty() && parts.back() == "**")
    parts.emplace_back("*");
}

bool PathPattern::matches(StringRef path, bool isFolder) const {
  if (foldersOnly && !isFolder)
    return false;
  SmallVector<StringRef> names;
  path.split(names, '/');
  // On a mismatch, the latest `**` takes one more name.
  size_t part = 0;
  size_t name = 0;
  std::optional<std::pair<size_t, size_t>> retry;
  while (name < names.size()) {
    if (part < parts.size() && parts[part] == "**") {
      retry = {++part, name};
    } else if (part < parts.size() &&
               fnmatch(parts[part].c_str(), names[name].str().c_str(), 0) == 0) {
      ++part;
      ++name;
    } else if (retry) {
      part = retry->first;
      name = ++retry->second;
    } else {
      return false;
    }
  }
  return part == parts.size();
}

bool PathPattern::covers(StringRef file) const {
  for (StringRef path = file; !path.empty(); path = llvm::sys::path::parent_path(path))
    if (matches(path, path.size() < file.size()))
      return true;
  return false;
}

bool leavesOut(ArrayRef<PathPattern> patterns, StringRef path, bool isFolder) {
  for (const PathPattern &pattern : llvm::reverse(patterns))
    if (pattern.matches(path, isFolder))
      return !pattern.negated;
  return false;
}

} // namespace dialc
