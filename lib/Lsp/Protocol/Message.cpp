#include "Lsp/Protocol/Message.h"

#include "Basic/Document.h"
#include "Basic/Text.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc::lsp {

char ProtocolError::ID;

Message::Message(Expected<std::string> content) {
  if (!content) {
    refusal = {ErrorCode::ParseError, llvm::toString(content.takeError())};
    return;
  }
  // Some editors pass on bytes that are no UTF-8, and count each as one character.
  std::string text = replaceNonXml(*content, [](StringRef bytes) {
    return decodeAt(bytes, 0).point == Character::invalid ? "?" : bytes.str();
  });
  replaceLoneSurrogates(text);
  // The check names a fault, and bounds the depth.
  if (std::optional<JsonFault> fault = checkJson(text)) {
    refusal = {ErrorCode::ParseError, "the message is not JSON: " + fault->message};
    return;
  }
  root = std::make_shared<Received>(Received::parse(text, nullptr, false));
  Params members(*root);
  if (const Received &given = members.at("id"); given.is_string() || given.is_number())
    id = &given;
  method = members.string("method");
  params = &members.at("params");
  bool isResponse =
      !root->contains("method") && (root->contains("result") || root->contains("error"));
  if (!isResponse &&
      (method.empty() || members.string("jsonrpc") != "2.0" || (root->contains("id") && !id)))
    refusal = {
        ErrorCode::InvalidRequest,
        R"(a message is an object with "jsonrpc": "2.0", a method, and a number or a string as any id)"};
}

const Received &Params::at(StringRef path) const {
  static const Received missing;
  const Received *value = object;
  for (StringRef key : llvm::split(path, '.')) {
    auto member = value->find(key.str());
    value = member == value->end() ? &missing : &*member;
  }
  return *value;
}

bool Params::has(StringRef path) const { return !at(path).is_null(); }

StringRef Params::string(StringRef path) {
  const auto *text = at(path).get_ptr<const std::string *>();
  return expect(text, path, "a string") ? StringRef(*text) : StringRef();
}

int64_t Params::integer(StringRef path) {
  const Received &value = at(path);
  return expect(value.is_number_integer(), path, "a whole number") ? value.get<int64_t>() : 0;
}

TextPosition Params::position(StringRef path) {
  auto count = [&](StringRef key) -> uint32_t {
    int64_t number = integer((path + key).str());
    expect(number >= 0, path, "a position, which counts from 0");
    return std::clamp<int64_t>(number, 0, UINT32_MAX);
  };
  return {count(".line"), count(".character")};
}

std::vector<Params> Params::array(StringRef path) {
  const auto *elements = at(path).get_ptr<const Received::array_t *>();
  return expect(elements, path, "an array")
             ? std::vector<Params>(elements->begin(), elements->end())
             : std::vector<Params>();
}

Error Params::takeError() {
  return fault.empty() ? Error::success()
                       : refuse(ErrorCode::InvalidParams, std::exchange(fault, {}));
}

bool Params::expect(bool holds, StringRef path, StringRef what) {
  if (!holds && fault.empty())
    fault = ("'" + path + "' must be " + what).str();
  return holds;
}

} // namespace dialc::lsp
