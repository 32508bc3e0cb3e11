#include "Commands/Paths.h"

#include "Basic/Scan.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

namespace dialc {

std::string withoutDots(std::string path) {
  if (path.front() != '.' && path.back() != '/' && !path.contains("/.") && !path.contains("//"))
    return path;
  llvm::SmallString<128> plain(path);
  llvm::sys::path::remove_dots(plain, true);
  return plain.str().str();
}

std::vector<PathUse> findQuotedPaths(StringRef text) {
  std::vector<PathUse> uses;
  for (size_t at = 0; (at = findAnyOf<'\'', '"'>(text, at)) < text.size(); ++at) {
    StringRef content = text.substr(at + 1, maxPathSize);
    content = content.take_front(content.find_first_of("'\" \n(){},"));
    size_t end = at + 1 + content.size();
    if (end == text.size() || text[end] != text[at] || content.find_first_of("./") == npos)
      continue;
    uses.push_back({PathUse::Kind::Names, withoutDots(content.str()), {at, end + 1}});
  }
  return uses;
}

} // namespace dialc
