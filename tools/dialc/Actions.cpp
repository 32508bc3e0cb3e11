#include "ConfigFlags.h"
#include "Files/Output.h"
#include "Host/Description.h"
#include "Mcp/Servers.h"
#include "McpFlags.h"

namespace dialc {

Expected<Exit> runActions(const Invocation &invocation) {
  ConfigFlags configFlags;
  McpFlags mcp;
  OutputFlag output;
  if (Error error = invocation.parse())
    return error;
  EventLoop loop;
  McpServers servers(loop);
  Config config;
  if (Error error = mcp.start(servers, config))
    return error;
  // What the configuration names may be the very file that is being made.
  if (Error error = servers.empty() ? configFlags.load(config) : configFlags.addActions(config))
    return error;
  if (!config.host || !config.host->describesActions())
    return failure("no actions to print: give --mcp NAME=COMMAND, or --actions FILE");
  std::vector<std::string> tools;
  for (const HostAction *action : config.host->actions())
    tools.push_back(compactJson(action->tool.written));
  return exitAfter(writeOutput(output, [&](raw_ostream &out) { out << toolListOf(tools); }));
}

} // namespace dialc
