// The flags that say where the configuration and the host's description come from.
#pragma once

#include "Command.h"
#include "Frontend/Config.h"

namespace dialc {

class ConfigFlags {
public:
  /// Reads .dialc.toml and the files of actions.
  Error load(Config &config);
  /// Reads only the files of `--actions`.
  Error addActions(Config &config);
  /// Whether this is one of those files, which no output may replace.
  bool hasRead(StringRef path) const;

private:
  Expected<Source> read(StringRef path);

  std::vector<std::string> filesRead;
  cl::list<std::string> actions{"actions", cl::value_desc("FILE"), shown(),
                                cl::desc("The host's actions, as MCP lists tools (may repeat)")};
  cl::opt<std::string> configPath{"config", cl::value_desc("FILE"), shown(),
                                  cl::desc("Use FILE in place of .dialc.toml")};
  cl::opt<bool> noConfig{"no-config", shown(), cl::desc("Read no .dialc.toml")};
};

/// Says on standard error what is not enforced, of the schemas that were added since the last call.
void printHostWarnings(Config &config);

} // namespace dialc
