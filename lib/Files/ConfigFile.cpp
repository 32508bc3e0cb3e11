#include "Files/ConfigFile.h"

#include "Files/Paths.h"
#include "Host/Description.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace dialc {

Expected<Source> readText(StringRef path) {
  Expected<Input> input = readInput(path);
  if (!input)
    return input.takeError();
  if (!input->faults.empty())
    return failure(path + ": " + input->faults.front().message);
  return std::move(input->source);
}

std::string findConfig(StringRef folder) {
  std::string start = absolutePath(folder);
  for (StringRef at = start; !at.empty(); at = llvm::sys::path::parent_path(at))
    if (std::string path = withSlash(at) + ".dialc.toml"; llvm::sys::fs::exists(path))
      return at == absolutePath(".") ? ".dialc.toml" : path;
  return {};
}

Error loadConfig(StringRef path, Config &config, TextReader read) {
  Expected<Source> source = read(path);
  if (!source)
    return source.takeError();
  config.root = withSlash(llvm::sys::path::parent_path(absolutePath(path)));
  return parseConfig(*source, read, config);
}

Error addActionFiles(ArrayRef<std::string> paths, Config &config, TextReader read) {
  for (const std::string &path : paths) {
    Expected<Source> source = read(path);
    if (Error error =
            source ? config.editHost().addActions(source->text, path) : source.takeError())
      return error;
  }
  return Error::success();
}

} // namespace dialc
