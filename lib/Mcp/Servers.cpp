#include "Mcp/Servers.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Host/Description.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc {
namespace {

JsonValue membersOf(StringRef tool) {
  JsonValue value;
  readJson(tool, 1, value);
  return value;
}

std::string renamed(StringRef tool, StringRef name) {
  StringRef old = membersOf(tool).find("name")->written;
  return std::string(tool.begin(), old.begin()) + jsonString(name) +
         std::string(old.end(), tool.end());
}

bool isUrl(StringRef text) {
  return startsWith(text.ltrim(" \t\"'").drop_while(llvm::isAlpha), "://");
}

} // namespace

Error McpServers::add(StringRef specification, double timeout, std::vector<Tool> &found) {
  auto [name, command] = specification.split('=');
  // The message leaves out the URL, which may hold a token.
  if (isUrl(specification) || isUrl(command))
    return failure("--mcp takes a command, not a URL; reach such a server through the mcp-remote "
                   "bridge: --mcp 'NAME=npx mcp-remote URL'");
  if (name.empty() || isAllBlank(command) ||
      !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; }))
    return failure("--mcp takes NAME=COMMAND, with letters, digits, '-' and '_' in NAME");
  for (const McpClient &client : clients)
    if (client.name == name)
      return failure("two MCP servers are called " + quote(name));
  McpClient &client = clients.emplace_back(loop, name, timeout);
  if (Error error = client.connect(command))
    return error;
  Expected<std::vector<std::string>> own = client.listTools();
  if (!own)
    return own.takeError();
  for (const std::string &json : *own)
    found.push_back({&client, membersOf(json).stringAt("name").str(), json});
  return Error::success();
}

Error McpServers::start(ArrayRef<std::string> specifications, double timeout) {
  std::vector<Tool> found;
  for (const std::string &specification : specifications)
    if (Error error = add(specification, timeout, found))
      return error;
  std::map<StringRef, std::set<McpClient *>> owners;
  for (const Tool &tool : found)
    owners[tool.name].insert(tool.client);
  std::vector<std::string> lines;
  for (const Tool &tool : found) {
    bool isShared = !tool.name.empty() && owners[tool.name].size() > 1;
    std::string action = isShared ? qualifiedName(tool.client->name, tool.name) : tool.name;
    // The host's description reports a tool that has no name, or the name of another.
    tools.try_emplace(action, tool);
    lines.push_back(isShared ? renamed(tool.json, action) : tool.json);
  }
  list = toolListOf(lines);
  return Error::success();
}

const McpServers::Tool *McpServers::find(StringRef action, StringRef server) const {
  auto found = server.empty() ? tools.end() : tools.find(qualifiedName(server, action));
  if (found == tools.end())
    found = tools.find(action.str());
  bool exists = found != tools.end() && (server.empty() || found->second.client->name == server);
  return exists ? &found->second : nullptr;
}

std::unique_ptr<McpCall> McpServers::call(StringRef action, StringRef server, StringRef arguments,
                                          double timeout) {
  const Tool *tool = find(action, server);
  assert(tool);
  return std::make_unique<McpCall>(*tool->client, tool->name, arguments, timeout);
}

} // namespace dialc
