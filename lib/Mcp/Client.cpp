#include "Mcp/Client.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Session/ToolResult.h"

#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// The protocol versions that begin with `initialize`, the newest first.
constexpr StringRef handshakeVersions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
constexpr StringRef statelessVersion = "2026-07-28";
constexpr size_t maxPages = 10'000;

Json clientInfo() { return {{"name", "dialc"}, {"version", DIALC_VERSION}}; }

} // namespace

std::string McpClient::describe(const Twine &problem) const {
  return ("the MCP server " + quote(name) + " " + problem).str();
}

Json McpClient::completed(Json params) const {
  if (isStateless)
    params["_meta"] = {{"io.modelcontextprotocol/protocolVersion", statelessVersion},
                       {"io.modelcontextprotocol/clientCapabilities", Json::object()},
                       {"io.modelcontextprotocol/clientInfo", clientInfo()}};
  return params;
}

Error McpClient::await(StringRef method, Json params,
                       function_ref<Error(const Connection::Response &)> take) {
  std::optional<Error> outcome;
  int64_t id = connection.request(method, toText(completed(std::move(params))),
                                  [&](const auto &response) { outcome.emplace(take(response)); });
  Timer timer(loop);
  timer.start(timeout, [&] {
    if (connection.forget(id))
      outcome.emplace(failure(
          describe("did not answer " + quote(method) + " in time" + connection.recentLog())));
  });
  while (!outcome)
    loop.wait();
  if (!*outcome)
    return Error::success();
  // A message is one line, and a server's text may have several.
  std::string problem = llvm::toString(std::move(*outcome));
  return failure(excerpt(problem, problem.size()));
}

Error McpClient::connect(StringRef shellCommand) {
  command = shellCommand;
  if (Error error = connection.start(command))
    return failure(describe(llvm::toString(std::move(error))));
  // The handshake comes first, since some servers that need one end on any other request.
  bool wasRefused = false;
  Error error = initialize(wasRefused);
  if (!wasRefused)
    return error;
  Error second = discover();
  if (second)
    return llvm::joinErrors(std::move(error), std::move(second));
  llvm::consumeError(std::move(error));
  return second;
}

Error McpClient::initialize(bool &wasRefused) {
  Json params = {{"protocolVersion", handshakeVersions[0]},
                 {"capabilities", Json::object()},
                 {"clientInfo", clientInfo()}};
  return await("initialize", params, [&](const Connection::Response &response) -> Error {
    wasRefused = response.isRefusal;
    if (!response.result)
      return failure(describe(response.problem));
    StringRef version = response.result->stringAt("protocolVersion");
    if (!llvm::is_contained(handshakeVersions, version))
      return failure(describe("speaks version " + quote(version) + ", which dialc does not"));
    connection.notify("notifications/initialized", Json::object());
    return Error::success();
  });
}

Error McpClient::discover() {
  isStateless = true;
  return await("server/discover", Json::object(),
               [&](const Connection::Response &response) -> Error {
                 const JsonValue *versions =
                     response.result ? response.result->find("supportedVersions") : nullptr;
                 if (versions && llvm::any_of(versions->members, [](const JsonValue &version) {
                       return version.string == statelessVersion;
                     }))
                   return Error::success();
                 return failure(describe("does not speak version " + statelessVersion + " either"));
               });
}

Expected<std::vector<std::string>> McpClient::listTools() {
  std::vector<std::string> tools;
  llvm::StringSet<> cursors;
  std::optional<std::string> cursor;
  auto takePage = [&](const Connection::Response &response) -> Error {
    const JsonValue *page = response.result ? response.result->find("tools") : nullptr;
    const JsonValue *next = page ? response.result->find("nextCursor") : nullptr;
    bool askedWithEmpty = std::exchange(cursor, std::nullopt) == "";
    bool repeats = next && next->isString() && !cursors.insert(next->string).second;
    // An empty cursor is a cursor. But some servers mean the end by it, and refuse it or start
    // again.
    if (askedWithEmpty && (response.isRefusal || repeats))
      return Error::success();
    if (!page || !page->isArray())
      return failure(describe(response.result ? "sent no list of tools" : response.problem));
    for (const JsonValue &tool : page->members)
      tools.push_back(compactJson(tool.written));
    if (next && next->isString())
      cursor = next->string.str();
    if (repeats || cursors.size() > maxPages)
      return failure(describe("sends a list of tools that has no end"));
    return Error::success();
  };
  do {
    if (Error error =
            await("tools/list", cursor ? Json{{"cursor", *cursor}} : Json::object(), takePage))
      return error;
  } while (cursor);
  return tools;
}

McpCall::McpCall(McpClient &client, StringRef tool, StringRef arguments, double timeout)
    : client(client), timer(client.loop) {
  if (timeout > 0)
    timer.start(timeout, [this] {
      stop("it timed out");
      result->timedOut = true;
    });
  std::string params =
      withMember(client.completed({{"name", tool}}), "arguments", compactJson(arguments));
  id =
      client.connection.request("tools/call", params, [this](const Connection::Response &response) {
        timer.stop();
        result = response.result ? readToolResult(*response.result)
                                 : StepResult{.problem = this->client.describe(response.problem)};
      });
}

void McpCall::stop(StringRef reason) {
  if (!client.connection.forget(id))
    return;
  client.connection.notify("notifications/cancelled", {{"requestId", id}, {"reason", reason}});
  timer.stop();
  result =
      StepResult{.problem = (reason + ", and " + client.describe("may still carry it out")).str()};
}

} // namespace dialc
