// JSON-RPC: a message that came, its parameters, and the errors that answer it.
#pragma once

#include "Basic/Failure.h"
#include "Lsp/Positions.h"

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace dialc::lsp {

/// JSON from the editor. Its keys are sorted, since an object that keeps their order takes
/// quadratic time to read.
using Received = nlohmann::json;

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

/// Any other error of a request is RequestFailed.
class ProtocolError : public llvm::ErrorInfo<ProtocolError, llvm::StringError> {
public:
  ProtocolError(ErrorCode code, const Twine &message)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()), code(code) {}

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM asks for this name.
  static char ID;
  ErrorCode code;
};

inline Error refuse(ErrorCode code, const Twine &message) {
  return llvm::make_error<ProtocolError>(code, message);
}

struct Message {
  /// An error stands for a message that could not be unframed.
  explicit Message(Expected<std::string> content);

  /// The next three members point into it.
  std::shared_ptr<const Received> root;
  /// A null pointer for a notification.
  const Received *id = nullptr;
  /// Empty for a response.
  StringRef method;
  const Received *params = nullptr;
  /// Set if the message is to be answered with an error, and not carried out.
  std::optional<std::pair<ErrorCode, std::string>> refusal;
};

/// Reads the values at paths of keys, such as `textDocument.uri`.
class Params {
public:
  explicit Params(const Received &object) : object(&object) {}

  /// JSON's null if there is no such value.
  const Received &at(StringRef path) const;
  bool has(StringRef path) const;

  /// These values must be there. One that is not gives an empty value, and an error to take.
  StringRef string(StringRef path);
  int64_t integer(StringRef path);
  TextPosition position(StringRef path);
  std::vector<Params> array(StringRef path);

  /// InvalidParams, for the first value that was missing or of the wrong type.
  Error takeError();

private:
  bool expect(bool holds, StringRef path, StringRef what);

  const Received *object;
  std::string fault;
};

} // namespace dialc::lsp
