// One thread handles the messages in order. It first reads all that have come, so a request that is
// already cancelled is not carried out, and a run of changes is compiled once.
#include "Lsp/Protocol/Server.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Files/Output.h"
#include "Lsp/Protocol/Framing.h"
#include "Lsp/Protocol/Requests.h"
#include "Lsp/Protocol/Synchronization.h"

#include "llvm/Support/FileSystem.h"

#include <chrono>
#include <deque>
#include <map>
#include <poll.h>

namespace dialc::lsp {
namespace {

using Clock = std::chrono::steady_clock;

/// How often the configurations are read again. Not every editor can watch files.
constexpr std::chrono::milliseconds refreshInterval(1000);

constexpr const char *encodingNames[] = {"utf-8", "utf-16", "utf-32"};

Client clientOf(const Params &capabilities) {
  auto has = [&](StringRef path) { return capabilities.at(path) == true; };
  Client client{.takesSnippets = has("textDocument.completion.completionItem.snippetSupport"),
                .takesVersionedEdits = has("workspace.workspaceEdit.documentChanges"),
                .takesSymbolTrees =
                    has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
                .showsNotes = has("textDocument.publishDiagnostics.relatedInformation")};
  // The client lists its favourite first.
  for (const Received &name : capabilities.at("general.positionEncodings"))
    for (size_t index = 0; index < std::size(encodingNames); ++index)
      if (name == encodingNames[index]) {
        client.encoding = static_cast<PositionEncoding>(index);
        return client;
      }
  return client;
}

class Server {
public:
  Server(raw_ostream &output, WorkspaceOptions options)
      : output(output), workspace(std::move(options)) {}

  void handleAll(std::deque<Message> &messages) {
    cancel(messages);
    for (; !messages.empty() && !hasExited; messages.pop_front())
      handle(messages.front());
    if (Clock::now() - lastRefresh >= refreshInterval)
      refreshAll();
    publish();
  }

  bool hasExited = false;
  enum class State : uint8_t { Starting, Running, ShutDown } state = State::Starting;

private:
  static void cancel(std::deque<Message> &messages) {
    std::map<Received, Message *> requests;
    for (Message &message : messages)
      if (message.id && handlerOf(message.method))
        requests[*message.id] = &message;
      else if (message.method == "$/cancelRequest")
        if (Message *request = requests[Params(*message.params).at("id")])
          request->refusal = {ErrorCode::RequestCancelled, "the request was cancelled"};
  }

  void handle(const Message &message) {
    if (message.refusal)
      respond(message.id, refuse(message.refusal->first, message.refusal->second));
    else if (message.method == "exit")
      hasExited = true;
    else if (message.id && !message.method.empty())
      respond(message.id, answer(message));
    else if (state == State::Running)
      if (Error error = take(message))
        tell("window/logMessage", message.method + ": " + llvm::toString(std::move(error)));
  }

  /// Carries out a request, and gives its result.
  Expected<Json> answer(const Message &message) {
    if (state == State::ShutDown)
      return refuse(ErrorCode::InvalidRequest, "the server has been shut down");
    if (message.method == "initialize")
      return initialize(message);
    if (state == State::Starting)
      return refuse(ErrorCode::ServerNotInitialized, "the first request must be 'initialize'");
    publish();
    if (message.method == "shutdown") {
      state = State::ShutDown;
      workspace.documents.clear();
      return Json();
    }
    if (RequestHandler handler = handlerOf(message.method))
      return answerAboutDocument(handler, Params(*message.params));
    return refuse(ErrorCode::MethodNotFound, "there is no request " + quote(message.method));
  }

  Expected<Json> initialize(const Message &message) {
    if (std::exchange(state, State::Running) != State::Starting)
      return refuse(ErrorCode::InvalidRequest, "the server is already initialized");
    constexpr int incremental = 2;
    client = clientOf(Params(Params(*message.params).at("capabilities")));
    Json capabilities = providers();
    capabilities["positionEncoding"] = encodingNames[std::to_underlying(client.encoding)];
    capabilities["textDocumentSync"] = {
        {"openClose", true}, {"change", incremental}, {"save", true}};
    return Json{{"capabilities", capabilities},
                {"serverInfo", {{"name", "dialc"}, {"version", DIALC_VERSION}}}};
  }

  Expected<Json> answerAboutDocument(RequestHandler handler, Params params) {
    Expected<Document &> document = findDocument(workspace, params);
    if (!document)
      return document.takeError();
    refresh(*document);
    Writer writer(client, params.string("textDocument.uri"), document->version, document->text());
    Expected<Json> result = handler({params, workspace.snapshotOf(*document), writer});
    if (Error invalid = params.takeError()) {
      llvm::consumeError(result.takeError());
      return invalid;
    }
    return result;
  }

  /// Carries out a notification.
  Error take(const Message &message) {
    Params params(*message.params);
    if (message.method == "textDocument/didChange")
      return changeDocument(workspace, params);
    if (message.method == "textDocument/didOpen") {
      Error error = openDocument(workspace, params, client.encoding);
      publish();
      return error;
    }
    if (message.method == "textDocument/didClose")
      return close(params);
    if (message.method == "textDocument/didSave" ||
        message.method == "workspace/didChangeWatchedFiles") {
      refreshAll();
      publish();
    }
    return Error::success();
  }

  Error close(Params &params) {
    if (Expected<Document &> document = findDocument(workspace, params); !document)
      return document.takeError();
    StringRef uri = params.string("textDocument.uri");
    workspace.documents.erase(uri.str());
    notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", Json::array()}});
    return Error::success();
  }

  void refresh(Document &document) {
    if (!workspace.refresh(document))
      return;
    StringRef error = Workspace::configErrorOf(document);
    if (std::exchange(lastConfigError, error.str()) != error && !error.empty())
      tell("window/showMessage", error);
  }

  void refreshAll() {
    lastRefresh = Clock::now();
    for (auto &entry : workspace.documents)
      refresh(entry.second);
  }

  void publish() {
    for (auto &entry : workspace.documents) {
      Document &document = entry.second;
      if (document.isPublished)
        continue;
      refresh(document);
      document.isPublished = true;
      notify("textDocument/publishDiagnostics",
             Writer(client, entry.first, document.version, document.text())
                 .publication(workspace.snapshotOf(document), Workspace::configErrorOf(document)));
    }
  }

  void respond(const Received *id, Expected<Json> result) {
    Json response = {{"jsonrpc", "2.0"}, {"id", id ? Json(*id) : Json()}};
    auto fail = [&](ErrorCode code, StringRef message) {
      response["error"] = {{"code", code}, {"message", printable(message)}};
    };
    if (result)
      response["result"] = std::move(*result);
    llvm::handleAllErrors(
        result.takeError(), [&](const ProtocolError &error) { fail(error.code, error.message()); },
        [&](const llvm::ErrorInfoBase &error) { fail(ErrorCode::RequestFailed, error.message()); });
    writeFramed(output, toText(response));
  }

  void notify(StringRef method, Json params) {
    writeFramed(output,
                toText({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}}));
  }

  /// Tells the user, or the log, of an error that answers no request.
  void tell(StringRef method, const Twine &error) {
    constexpr int errorType = 1;
    notify(method, {{"type", errorType}, {"message", printable(error.str())}});
  }

  raw_ostream &output;
  Workspace workspace;
  Client client;
  Clock::time_point lastRefresh = Clock::now();
  std::string lastConfigError;
};

/// Waits up to `refreshInterval` for input, and reads all that is ready, up to a few megabytes.
/// Returns whether more may come.
Expected<bool> readReady(int input, Unframer &unframer) {
  constexpr int mostReads = 256;
  std::array<char, 1 << 16> bytes;
  pollfd ready{input, POLLIN, 0};
  for (int reads = 0;
       reads < mostReads && poll(&ready, 1, reads == 0 ? refreshInterval.count() : 0) > 0;
       ++reads) {
    Expected<size_t> count = llvm::sys::fs::readNativeFile(input, bytes);
    if (!count)
      return count.takeError();
    if (*count == 0)
      return false;
    unframer.append({bytes.data(), *count});
  }
  return true;
}

} // namespace

Expected<bool> serve(int input, raw_ostream &output, WorkspaceOptions options) {
  Server server(output, std::move(options));
  Unframer unframer;
  for (bool isOpen = true; isOpen && !server.hasExited && !hasFailed(output);) {
    if (Error error = readReady(input, unframer).moveInto(isOpen))
      return error;
    std::deque<Message> messages;
    while (std::optional<Expected<std::string>> content = unframer.next())
      messages.emplace_back(std::move(*content));
    server.handleAll(messages);
  }
  return server.state == Server::State::ShutDown;
}

} // namespace dialc::lsp
