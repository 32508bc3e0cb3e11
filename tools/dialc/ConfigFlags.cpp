#include "ConfigFlags.h"

#include "Files/ConfigFile.h"
#include "Files/Input.h"
#include "Host/Description.h"

#include "llvm/Support/FileSystem.h"

namespace dialc {

Error ConfigFlags::load(Config &config) {
  if (noConfig && !configPath.empty())
    return failure("--config and --no-config contradict each other");
  config.wasNamed = !configPath.empty();
  if (std::string path = config.wasNamed || noConfig ? configPath.getValue() : findConfig();
      !path.empty())
    if (Error error = loadConfig(path, config, [this](StringRef file) { return read(file); }))
      return error;
  return addActions(config);
}

Error ConfigFlags::addActions(Config &config) {
  if (Error error = addActionFiles(actions, config, [this](StringRef file) { return read(file); }))
    return error;
  printHostWarnings(config);
  return Error::success();
}

Expected<Source> ConfigFlags::read(StringRef path) {
  filesRead.push_back(path.str());
  return readText(path);
}

bool ConfigFlags::hasRead(StringRef path) const {
  return llvm::any_of(filesRead,
                      [&](StringRef file) { return llvm::sys::fs::equivalent(file, path); });
}

void printHostWarnings(Config &config) {
  if (config.host)
    for (const std::string &warning : config.host->takeWarnings())
      printWarning(warning);
}

} // namespace dialc
