#include "Mcp/Connection.h"

#include "Basic/Document.h"
#include "Basic/Source.h"
#include "Basic/Text.h"

#include <csignal>

namespace dialc {
namespace {

constexpr size_t maxMessageBytes = size_t{64} << 20;
constexpr size_t keptLog = 1000;
/// How long a server gets for each stage of shutting down, in seconds.
constexpr double shutdownStage = 2;

uv_stream_t *streamOf(const Handle<uv_pipe_t> &pipe) {
  return reinterpret_cast<uv_stream_t *>(pipe.get());
}

} // namespace

std::string withMember(const Json &object, StringRef key, StringRef value) {
  assert(object.is_object() && !object.empty());
  return (StringRef(toText(object)).drop_back() + "," + toText(key) + ":" + value + "}").str();
}

Error Connection::start(const std::string &command) {
  auto open = [&](Handle<uv_pipe_t> &pipe, void *owner, int direction) {
    pipe = makeHandle<uv_pipe_t>(owner);
    uv_pipe_init(loop.get(), pipe.get(), 0);
    return uv_stdio_container_t{static_cast<uv_stdio_flags>(UV_CREATE_PIPE | direction),
                                {streamOf(pipe)}};
  };
  std::array streams{open(input, this, UV_READABLE_PIPE),
                     open(output.pipe, &output, UV_WRITABLE_PIPE),
                     open(errors.pipe, &errors, UV_WRITABLE_PIPE)};
  std::array<const char *, 4> arguments{"bash", "-c", command.c_str(), nullptr};
  uv_process_options_t options{};
  options.file = arguments[0];
  options.args = const_cast<char **>(arguments.data());
  options.flags = UV_PROCESS_DETACHED;
  options.stdio = streams.data();
  options.stdio_count = streams.size();
  options.exit_cb = [](uv_process_t *ended, int64_t status, int signal) {
    auto &self = *static_cast<Connection *>(ended->data);
    self.isRunning = false;
    self.ending = signal != 0 ? " by signal " + std::to_string(signal)
                              : " with exit status " + std::to_string(status);
    self.checkForEnd();
  };
  process = makeHandle<uv_process_t>(this);
  if (int code = uv_spawn(loop.get(), process.get(), &options)) {
    process.reset();
    return failure(Twine("cannot start: ") + uv_strerror(code));
  }
  isRunning = true;
  startReading<Stream>(output.pipe.get());
  startReading<Stream>(errors.pipe.get());
  return Error::success();
}

Connection::~Connection() {
  handlers.clear();
  if (!process)
    return;
  // So that a last cancellation is written.
  loop.poll();
  input.reset();
  for (int signal : {SIGTERM, SIGKILL})
    if (!endsWithin(shutdownStage))
      kill(-process->pid, signal);
  endsWithin(shutdownStage);
}

bool Connection::endsWithin(double seconds) {
  bool isLate = false;
  Timer timer(loop);
  timer.start(seconds, [&] { isLate = true; });
  // The process may be a wrapper, such as npx, whose child still has the pipe.
  while ((isRunning || output.pipe) && !isLate)
    loop.wait();
  return !isRunning && !output.pipe;
}

int64_t Connection::request(StringRef method, StringRef params, Handler handler) {
  if (!problem.empty()) {
    handler({nullptr, problem});
    return 0;
  }
  handlers[++lastId] = std::move(handler);
  send(withMember({{"jsonrpc", "2.0"}, {"id", lastId}, {"method", method}}, "params", params));
  return lastId;
}

void Connection::notify(StringRef method, const Json &params) {
  send(toText({{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}));
}

void Connection::send(const std::string &message) {
  struct Write {
    uv_write_t request;
    std::string line;
  };
  if (!input)
    return;
  auto *write = new Write{{}, message + "\n"};
  write->request.data = write;
  uv_buf_t buffer = uv_buf_init(write->line.data(), write->line.size());
  // A write fails when the server has gone, which its exit reports.
  if (uv_write(&write->request, streamOf(input), &buffer, 1,
               [](uv_write_t *done, int) { delete static_cast<Write *>(done->data); }) != 0)
    delete write;
}

void Connection::Stream::onRead(StringRef bytes) {
  (owner->*take)(bytes);
  if (bytes.empty()) {
    pipe.reset();
    owner->checkForEnd();
  }
}

/// The exit and the end of each stream come in any order, and one may never come.
void Connection::checkForEnd() {
  if (!isRunning && !output.pipe && !errors.pipe)
    failAll("ended" + ending + recentLog());
  else if (!isRunning || !output.pipe)
    graceTimer.start(
        1, [this] { failAll((isRunning ? "closed its output" : "ended" + ending) + recentLog()); });
}

void Connection::failAll(const std::string &why) {
  if (problem.empty())
    problem = why;
  for (auto &[id, handler] : std::exchange(handlers, {}))
    handler({nullptr, problem});
}

void Connection::takeLog(StringRef bytes) {
  log += bytes;
  if (log.size() > keptLog)
    log = "…" + StringRef(log).take_back(keptLog).drop_while(isContinuationByte).str();
}

std::string Connection::recentLog() const {
  return isAllBlank(log) ? "" : "; it wrote: " + trimBlanks(log).str();
}

void Connection::takeOutput(StringRef bytes) {
  if (!problem.empty())
    return;
  if (bytes.empty())
    takeLine(std::exchange(partialLine, {}));
  for (size_t end = bytes.find('\n'); end != npos; end = bytes.find('\n')) {
    partialLine += bytes.take_front(end + 1);
    bytes = bytes.drop_front(end + 1);
    takeLine(std::exchange(partialLine, {}));
  }
  partialLine += bytes;
  if (partialLine.size() > maxMessageBytes)
    failAll("sent a message of more than 64 MiB");
}

void Connection::takeLine(StringRef line) {
  line.consume_front(utf8ByteOrderMark);
  std::string json = line.str();
  replaceLoneSurrogates(json);
  JsonValue message;
  std::optional<JsonFault> fault = readJson(json, maxJsonDepth, message);
  if (fault && startsWith(line, "{") && line.contains(R"("jsonrpc")") && !message.find("method"))
    return failUnreadable(message, *fault);
  // Servers do log to their standard output, though MCP forbids it.
  if (fault || (!message.isArray() && !message.find("jsonrpc")))
    return takeLog(line);
  if (!message.isArray())
    return takeMessage(message);
  for (const JsonValue &each : message.members)
    takeMessage(each);
}

/// With its id read, a broken answer fails only its own request.
void Connection::failUnreadable(const JsonValue &start, const JsonFault &fault) {
  std::string why =
      "may have done what it was asked, but its answer is not valid JSON: " + fault.message;
  const JsonValue *id = start.find("id");
  int64_t number = 0;
  if (!id || id->text().getAsInteger(10, number))
    failAll(why);
  else if (auto open = handlers.extract(number))
    open.mapped()({nullptr, why});
}

void Connection::takeMessage(const JsonValue &message) {
  const JsonValue *id = message.find("id");
  if (!id)
    return;
  if (message.stringAt("method") == "ping")
    return send(withMember({{"jsonrpc", "2.0"}, {"result", Json::object()}}, "id", id->written));
  if (message.find("method")) {
    Json error = {{"code", -32601}, {"message", "Method not found"}};
    return send(withMember({{"jsonrpc", "2.0"}, {"error", error}}, "id", id->written));
  }
  const JsonValue *error = message.find("error");
  Response response{message.find("result")};
  if (error && !error->isNull()) {
    StringRef text = error->stringAt("message");
    response = {nullptr,
                "answered with an error: " + shorten(text.empty() ? error->written : text, keptLog),
                true};
  } else if (!response.result || !response.result->isObject()) {
    response = {nullptr, "answered with no result"};
  }
  int64_t number = 0;
  if (id->text().getAsInteger(10, number))
    // An error with no id is about a request that the server could not read.
    return response.isRefusal ? failAll(response.problem) : void();
  if (auto open = handlers.extract(number))
    open.mapped()(response);
}

} // namespace dialc
