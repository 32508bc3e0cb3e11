#include "Files/TestPaths.h"

#include "Files/Paths.h"

#include "llvm/Support/FileSystem.h"

namespace dialc {
namespace {

constexpr StringRef testEnding = ".dial-test.toml";

} // namespace

bool isTestFile(StringRef path) { return endsWithAnyCase(path, testEnding); }

std::string turnBeside(StringRef testFile) {
  StringRef stem = testFile.drop_back(isTestFile(testFile) ? testEnding.size() : 0);
  for (ArrayRef<StringRef> endings :
       {ArrayRef<StringRef>(dialEndings), ArrayRef<StringRef>(wuceEndings)})
    for (StringRef ending : endings)
      if (std::string path = (stem + ending).str(); llvm::sys::fs::is_regular_file(path))
        return path;
  return stem != testFile && llvm::sys::fs::is_regular_file(stem) ? stem.str() : "";
}

std::string testFileBeside(StringRef turn) {
  std::string path =
      (turn.drop_back(dialEnding(turn).size() + wuceEnding(turn).size()) + testEnding).str();
  return turnBeside(path) == turn ? path : (turn + testEnding).str();
}

} // namespace dialc
