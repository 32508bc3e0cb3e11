// JSON-RPC: a message that came, its parameters, and the errors that answer it.
#pragma once

#include "Basic/Failure.h"
#include "Lsp/Positions.h"
#include "Syntax/Json.h"

namespace dialc::lsp {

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

/// A message cannot be moved, since its values are views of its text.
class Message {
public:
  /// An error stands for a message that could not be unframed.
  explicit Message(Expected<std::string> content);
  Message(const Message &) = delete;
  Message &operator=(const Message &) = delete;

  /// As written; empty for a notification.
  StringRef id;
  /// Empty for a response.
  StringRef method;
  const JsonValue *params = nullptr;
  /// Set if the message is to be answered with an error, and not carried out.
  std::optional<std::pair<ErrorCode, std::string>> refusal;

private:
  void read();

  std::string text;
  JsonValue root;
};

/// The value at a path of keys, such as `textDocument.uri`; or null.
const JsonValue *valueAt(const JsonValue *object, StringRef path);
/// The elements of the array there; none if there is no array.
ArrayRef<JsonValue> elementsAt(const JsonValue *object, StringRef path);
bool isTrueAt(const JsonValue *object, StringRef path);

/// Reads values that must be there. One that is not gives an empty value, and an error to take.
class Params {
public:
  explicit Params(const JsonValue *object) : object(object) {}

  StringRef string(StringRef path);
  int64_t integer(StringRef path);
  TextPosition position(StringRef path);
  ArrayRef<JsonValue> array(StringRef path);

  /// InvalidParams, for the first value that was missing or of the wrong type.
  Error takeError();

  const JsonValue *const object;

private:
  void expected(StringRef path, StringRef what);

  std::string fault;
};

} // namespace dialc::lsp
