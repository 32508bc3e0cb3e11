#include "McpFlags.h"

#include "ConfigFlags.h"
#include "Host/Description.h"

namespace dialc {

Error McpFlags::start(McpServers &servers, Config &config) const {
  if (!(timeout > 0))
    return failure("--mcp-timeout takes a number above 0");
  if (specifications.empty())
    return Error::success();
  if (Error error = servers.start(specifications, timeout))
    return error;
  Error error =
      config.editHost().addActions(servers.toolList(), "<mcp>", HostDescription::ListedBy::Server);
  printHostWarnings(config);
  return error;
}

} // namespace dialc
