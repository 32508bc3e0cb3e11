// One thread handles the messages in order. It first reads all that have come, so a request that is
// already cancelled is not carried out, and a run of changes is compiled once.
#include "Lsp/Protocol/Server.h"

#include "Files/Output.h"
#include "Lsp/Protocol/Framing.h"
#include "Lsp/Protocol/Requests.h"
#include "Lsp/Protocol/Synchronization.h"

#include "llvm/Support/FileSystem.h"

#include <chrono>
#include <deque>
#include <poll.h>

namespace dialc::lsp {
namespace {

using Clock = std::chrono::steady_clock;

/// How often the configurations are read again. Not every editor can watch files.
constexpr std::chrono::milliseconds refreshInterval(1000);

constexpr StringRef encodingNames[] = {"utf-8", "utf-16", "utf-32"};

Client clientOf(const JsonValue *capabilities) {
  auto has = [&](StringRef path) { return isTrueAt(capabilities, path); };
  Client client{.takesSnippets = has("textDocument.completion.completionItem.snippetSupport"),
                .takesVersionedEdits = has("workspace.workspaceEdit.documentChanges"),
                .takesSymbolTrees =
                    has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
                .showsNotes = has("textDocument.publishDiagnostics.relatedInformation")};
  // The client lists its favourite first.
  for (const JsonValue &name : llvm::reverse(elementsAt(capabilities, "general.positionEncodings")))
    if (const StringRef *known = llvm::find(encodingNames, name.string);
        known != std::end(encodingNames))
      client.encoding = static_cast<PositionEncoding>(known - encodingNames);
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
    llvm::StringMap<Message *> requests;
    for (Message &message : messages)
      if (!message.id.empty() && handlerOf(message.method))
        requests[message.id] = &message;
      else if (const JsonValue *id = valueAt(message.params, "id");
               id && message.method == "$/cancelRequest")
        if (Message *request = requests.lookup(id->written))
          request->refusal = {ErrorCode::RequestCancelled, "the request was cancelled"};
  }

  void handle(const Message &message) {
    if (message.refusal)
      respond(message.id, refuse(message.refusal->first, message.refusal->second));
    else if (message.method == "exit")
      hasExited = true;
    else if (!message.id.empty() && !message.method.empty())
      respond(message.id, answer(message));
    else if (state == State::Running)
      if (Error error = take(message))
        tell("window/logMessage", message.method + ": " + llvm::toString(std::move(error)));
  }

  /// Carries out a request, and gives its result.
  Expected<std::string> answer(const Message &message) {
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
      return "null";
    }
    if (RequestHandler handler = handlerOf(message.method))
      return answerAboutDocument(handler, Params(message.params));
    return refuse(ErrorCode::MethodNotFound, "there is no request " + quote(message.method));
  }

  Expected<std::string> initialize(const Message &message) {
    if (std::exchange(state, State::Running) != State::Starting)
      return refuse(ErrorCode::InvalidRequest, "the server is already initialized");
    client = clientOf(valueAt(message.params, "capabilities"));
    return jsonObject([&](JsonWriter &json) {
      json.key("capabilities").object([&] {
        json.key("positionEncoding").string(encodingNames[static_cast<size_t>(client.encoding)]);
        json.key("textDocumentSync").raw(synchronizationOptions);
        writeProviders(json);
      });
      json.key("serverInfo").raw(R"({"name":"dialc","version":")" DIALC_VERSION R"("})");
    });
  }

  Expected<std::string> answerAboutDocument(RequestHandler handler, Params params) {
    Expected<Document &> document = findDocument(workspace, params);
    if (!document)
      return document.takeError();
    refresh(*document);
    std::string result;
    llvm::raw_string_ostream stream(result);
    JsonWriter json(stream);
    Writer writer(json, client, params.string("textDocument.uri"), document->version,
                  document->text());
    Error error = handler({params, workspace.snapshotOf(*document), writer});
    if (Error invalid = params.takeError()) {
      llvm::consumeError(std::move(error));
      return invalid;
    }
    if (error)
      return error;
    return result.empty() ? "null" : std::move(result);
  }

  /// Carries out a notification.
  Error take(const Message &message) {
    Params params(message.params);
    if (message.method == "textDocument/didChange")
      return changeDocument(workspace, params, client.encoding);
    if (message.method == "textDocument/didOpen") {
      Error error = openDocument(workspace, params);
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
    notify("textDocument/publishDiagnostics", [&](JsonWriter &json) {
      json.key("uri").string(uri);
      json.key("diagnostics").raw("[]");
    });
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
      notify("textDocument/publishDiagnostics", [&](JsonWriter &json) {
        Writer(json, client, entry.first, document.version, document.text())
            .publication(workspace.snapshotOf(document), Workspace::configErrorOf(document));
      });
    }
  }

  void send(function_ref<void(JsonWriter &)> members) {
    writeFramed(output, jsonObject([&](JsonWriter &json) {
                  json.key("jsonrpc").string("2.0");
                  members(json);
                }));
  }

  void respond(StringRef id, Expected<std::string> result) {
    send([&](JsonWriter &json) {
      json.key("id").raw(id.empty() ? "null" : id);
      if (result)
        return json.key("result").raw(*result);
      ErrorCode code = ErrorCode::RequestFailed;
      std::string message;
      llvm::handleAllErrors(
          result.takeError(),
          [&](const ProtocolError &error) {
            std::tie(code, message) = std::tuple(error.code, error.message());
          },
          [&](const llvm::ErrorInfoBase &error) { message = error.message(); });
      json.key("error").object([&] {
        json.key("code").number(static_cast<int>(code));
        json.key("message").string(printable(message));
      });
    });
  }

  void notify(StringRef method, function_ref<void(JsonWriter &)> params) {
    send([&](JsonWriter &json) {
      json.key("method").string(method);
      json.key("params").object([&] { params(json); });
    });
  }

  /// Tells the user, or the log, of an error that answers no request.
  void tell(StringRef method, const Twine &error) {
    constexpr int errorType = 1;
    notify(method, [&](JsonWriter &json) {
      json.key("type").number(errorType);
      json.key("message").string(printable(error.str()));
    });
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
