// JSON-RPC with a child process, one message a line: MCP's stdio transport.
#pragma once

#include "Basic/Failure.h"
#include "Executors/EventLoop.h"
#include "Syntax/Json.h"

#include <nlohmann/json_fwd.hpp>

#include <map>

namespace dialc {

using Json = nlohmann::ordered_json;

/// The text of an object that is not empty, with one more member. That member's value stays as it
/// is written, so it can hold a user's numbers.
std::string withMember(const Json &object, StringRef key, StringRef value);

class Connection {
public:
  struct Response {
    /// Valid until the handler returns. Null if the request failed.
    const JsonValue *result = nullptr;
    /// Why the request failed: "answered with an error: …", "ended …". The server's text is
    /// unchanged, and has an ellipsis where it is cut, so that a secret in it can still be masked.
    std::string problem;
    /// The server did answer, with an error.
    bool isRefusal = false;
  };
  using Handler = std::function<void(const Response &)>;

  explicit Connection(EventLoop &loop) : loop(loop), graceTimer(loop) {}
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  /// Closes the server's input, and then sends SIGTERM and SIGKILL, until it has ended.
  ~Connection();

  /// Runs the shell command, in a session of its own.
  Error start(const std::string &command);

  /// Returns the request's id. The handler is called once, perhaps at once, unless it is forgotten.
  int64_t request(StringRef method, StringRef params, Handler handler);
  /// Returns whether the request was still open.
  bool forget(int64_t id) { return handlers.erase(id) > 0; }
  void notify(StringRef method, const Json &params);

  /// The last lines of its standard error, for the end of a message; or empty.
  std::string recentLog() const;

  struct Stream {
    Connection *owner;
    void (Connection::*take)(StringRef);
    Handle<uv_pipe_t> pipe;

    void onRead(StringRef bytes);
  };

private:
  void takeOutput(StringRef bytes);
  void takeLog(StringRef bytes);
  void takeLine(StringRef line);
  void takeMessage(const JsonValue &message);
  void failUnreadable(const JsonValue &start, const JsonFault &fault);
  void send(const std::string &message);
  void checkForEnd();
  void failAll(const std::string &why);
  bool endsWithin(double seconds);

  EventLoop &loop;
  Timer graceTimer;
  Handle<uv_process_t> process;
  Handle<uv_pipe_t> input;
  Stream output{this, &Connection::takeOutput};
  Stream errors{this, &Connection::takeLog};
  std::string partialLine;
  std::string log;
  std::map<int64_t, Handler> handlers;
  int64_t lastId = 0;
  bool isRunning = false;
  /// How the process ended: "with exit status 1".
  std::string ending;
  /// Why no request can be answered any more; or empty.
  std::string problem;
};

} // namespace dialc
