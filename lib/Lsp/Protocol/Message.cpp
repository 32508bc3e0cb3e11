#include "Lsp/Protocol/Message.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc::lsp {
namespace {

/// The UTF-16 unit that an escape at the offset stands for; else 0.
unsigned escapedUnitAt(StringRef json, size_t at) {
  unsigned unit = 0;
  return json.substr(at, 2) == "\\u" && at + 6 <= json.size() &&
                 !json.substr(at + 2, 4).getAsInteger(16, unit)
             ? unit
             : 0;
}

/// An editor's text may hold half of a surrogate pair, which UTF-8 cannot. U+FFFD takes its place
/// and is as long, so the two texts stay in step.
void replaceLoneSurrogates(std::string &json) {
  auto isHalf = [&](size_t at, unsigned first) {
    return (escapedUnitAt(json, at) & 0xFC00) == first;
  };
  for (size_t at = json.find('\\'); at != npos; at = json.find('\\', at + 2))
    if (isHalf(at, 0xD800) && isHalf(at + 6, 0xDC00))
      at += 6;
    else if (isHalf(at, 0xD800) || isHalf(at, 0xDC00))
      json.replace(at + 2, 4, "FFFD");
}

} // namespace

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
  if (written && (written->isString() || written->kind == JsonValue::Kind::Number))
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

bool isTrueAt(const JsonValue *object, StringRef path) {
  const JsonValue *value = valueAt(object, path);
  return value && value->written == "true";
}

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
