// The servers of `--mcp`, and which of them has each tool.
#pragma once

#include "Mcp/Client.h"

#include <deque>

namespace dialc {

class McpServers {
public:
  explicit McpServers(EventLoop &loop) : loop(loop) {}

  /// Starts each NAME=COMMAND, and waits for its tools. `timeout` is for each request, in seconds.
  Error start(ArrayRef<std::string> specifications, double timeout);
  bool empty() const { return clients.empty(); }
  const std::deque<McpClient> &all() const { return clients; }

  /// All the tools as one result of `tools/list`, one on each line. A name that several servers
  /// have becomes SERVER.TOOL.
  const std::string &toolList() const { return list; }

  /// Whether the action is a tool of that server, or of any if `server` is empty.
  bool has(StringRef action, StringRef server = {}) const { return find(action, server); }
  /// The command that started the tool's server; empty if there is no such tool.
  StringRef commandOf(StringRef action, StringRef server) const {
    const Tool *tool = find(action, server);
    return tool ? StringRef(tool->client->command) : StringRef();
  }
  /// `has` must hold, and `arguments` must have been checked.
  std::unique_ptr<McpCall> call(StringRef action, StringRef server, StringRef arguments,
                                double timeout);

  EventLoop &loop;

private:
  struct Tool {
    McpClient *client;
    std::string name;
    std::string json;
  };

  Error add(StringRef specification, double timeout, std::vector<Tool> &found);
  const Tool *find(StringRef action, StringRef server) const;

  std::deque<McpClient> clients;
  /// By the name of the action.
  std::map<std::string, Tool, std::less<>> tools;
  std::string list;
};

} // namespace dialc
