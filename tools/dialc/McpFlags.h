// The flags that start MCP servers. A configuration file cannot start one.
#pragma once

#include "Command.h"
#include "Frontend/Config.h"

namespace dialc {

class McpServers;

class McpFlags {
public:
  /// Starts the servers, and adds their tools to the host's actions, in place of saved ones.
  Error start(McpServers &servers, Config &config) const;
  /// The same, for a command that calls no tool: the servers end at once.
  Error addActions(Config &config) const;

private:
  cl::list<std::string> specifications{
      "mcp", cl::value_desc("NAME=COMMAND"), shown(),
      cl::desc("Start an MCP server, whose tools are actions (may repeat)")};
  cl::opt<double> timeout{
      "mcp-timeout", cl::value_desc("SECONDS"), cl::init(30), shown(),
      cl::desc("How long a server may take to start, and to list its tools (default 30)")};
};

} // namespace dialc
