// The client side of the Model Context Protocol, for one server's tools.
#pragma once

#include "Mcp/Connection.h"
#include "Session/StepResult.h"

namespace dialc {

class McpClient {
public:
  /// `timeout` is for each request of `connect` and `listTools`, in seconds.
  McpClient(EventLoop &loop, StringRef name, double timeout)
      : name(name), loop(loop), connection(loop), timeout(timeout) {}

  /// Starts the server, and waits until a version is agreed.
  Error connect(StringRef shellCommand);
  /// Waits for every page, and gives the JSON of each tool.
  Expected<std::vector<std::string>> listTools();

  const std::string name;
  /// The shell command that started the server.
  std::string command;

private:
  friend class McpCall;

  /// Waits for the response, and gives it to `take`.
  Error await(StringRef method, Json params,
              function_ref<Error(const Connection::Response &)> take);
  Error initialize(bool &wasRefused);
  Error discover();
  /// Adds the members that each request needs.
  Json completed(Json params) const;
  std::string describe(const Twine &problem) const;

  EventLoop &loop;
  Connection connection;
  double timeout;
  /// The server speaks a version that has no handshake.
  bool isStateless = false;
};

/// One `tools/call`. The client must outlive it.
class McpCall {
public:
  /// `arguments` is a JSON object. With a `timeout` of 0 it may take any time.
  McpCall(McpClient &client, StringRef tool, StringRef arguments, double timeout);
  McpCall(const McpCall &) = delete;
  McpCall &operator=(const McpCall &) = delete;
  ~McpCall() { stop("dialc has stopped"); }

  /// Asks the server to cancel, and fails the call at once.
  void stop(StringRef reason);

  /// Set once the call has ended.
  std::optional<StepResult> result;

private:
  McpClient &client;
  Timer timer;
  int64_t id = 0;
};

} // namespace dialc
