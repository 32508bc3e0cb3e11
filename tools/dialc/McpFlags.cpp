#include "McpFlags.h"

#include "ConfigFlags.h"
#include "Executors/Environment.h"
#include "Host/Description.h"
#include "Mcp/Servers.h"

namespace dialc {

Error McpFlags::start(McpServers &servers, Config &config) const {
  if (!(timeout > 0))
    return failure("--mcp-timeout takes a number above 0");
  if (specifications.empty())
    return Error::success();
  if (Error error = servers.start(specifications, timeout)) {
    // The message may quote what the server logged.
    Secrets secrets;
    secrets.addEnvironment(processVariables());
    return failure(secrets.mask(llvm::toString(std::move(error))));
  }
  Error error =
      config.editHost().addActions(servers.toolList(), "<mcp>", HostDescription::ListedBy::Server);
  printHostWarnings(config);
  return error;
}

Error McpFlags::addActions(Config &config) const {
  EventLoop loop;
  McpServers servers(loop);
  return start(servers, config);
}

} // namespace dialc
