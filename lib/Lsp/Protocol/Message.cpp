#include "Lsp/Protocol/Message.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc::lsp {

char ProtocolError::ID;

Message::Message(Expected<std::string> content) {
  if (Error error = std::move(content).moveInto(text))
    refusal = {ErrorCode::ParseError, llvm::toString(std::move(error))};
  else
    read();
}

void Message::read() {
  // Some editors pass on bytes that are no UTF-8, and count each as one character.
  text = replaceNonXml(text, [](StringRef bytes) {
    return decodeAt(bytes, 0).point == Character::invalid ? "?" : bytes.str();
  });
  replaceLoneSurrogates(text);
  if (std::optional<JsonFault> fault = readJson(text, maxJsonDepth, root)) {
    refusal = {ErrorCode::ParseError, "the message is not JSON: " + fault->message};
    return;
  }
  const JsonValue *written = valueAt(&root, "id");
  if (written && (written->isString() || written->isNumber()))
    id = written->written;
  if (!valueAt(&root, "method") && (valueAt(&root, "result") || valueAt(&root, "error")))
    return;
  method = root.isObject() ? root.stringAt("method") : "";
  params = valueAt(&root, "params");
  if (method.empty() || root.stringAt("jsonrpc") != "2.0" || (written && id.empty()))
    refusal = {
        ErrorCode::InvalidRequest,
        R"(a message is an object with "jsonrpc": "2.0", a method, and a number or a string as any id)"};
}

const JsonValue *valueAt(const JsonValue *object, StringRef path) {
  for (StringRef key : llvm::split(path, '.'))
    object = object && object->isObject() ? object->find(key) : nullptr;
  return object;
}

ArrayRef<JsonValue> elementsAt(const JsonValue *object, StringRef path) {
  const JsonValue *value = valueAt(object, path);
  return value && value->isArray() ? ArrayRef<JsonValue>(value->members) : ArrayRef<JsonValue>();
}

bool isTrueAt(const JsonValue *object, StringRef path) { return isTrue(valueAt(object, path)); }

StringRef Params::string(StringRef path) {
  if (const JsonValue *value = valueAt(object, path); value && value->isString())
    return value->string;
  expected(path, "a string");
  return {};
}

int64_t Params::integer(StringRef path) {
  int64_t number = 0;
  if (const JsonValue *value = valueAt(object, path);
      !value || value->written.getAsInteger(10, number))
    expected(path, "a whole number");
  return number;
}

TextPosition Params::position(StringRef path) {
  auto count = [&](StringRef key) -> uint32_t {
    int64_t number = integer((path + key).str());
    if (number < 0)
      expected(path, "a position, which counts from 0");
    return std::clamp<int64_t>(number, 0, UINT32_MAX);
  };
  return {count(".line"), count(".character")};
}

ArrayRef<JsonValue> Params::array(StringRef path) {
  if (const JsonValue *value = valueAt(object, path); !value || !value->isArray())
    expected(path, "an array");
  return elementsAt(object, path);
}

Error Params::takeError() {
  return fault.empty() ? Error::success()
                       : refuse(ErrorCode::InvalidParams, std::exchange(fault, {}));
}

void Params::expected(StringRef path, StringRef what) {
  if (fault.empty())
    fault = ("'" + path + "' must be " + what).str();
}

} // namespace dialc::lsp
