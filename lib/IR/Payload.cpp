#include "IR/Payload.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Schema/Vocabulary.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {

bool isJsonPayload(const Item &payload) {
  StringRef type = trimBlanks(valueOrDefault(payload, "type").split(';').first);
  StringRef encoding = payload.value("encoding");
  return (type.endswith_insensitive("/json") || type.endswith_insensitive("+json")) &&
         (encoding.empty() || encoding.equals_insensitive("utf-8") ||
          encoding.equals_insensitive("utf8"));
}

bool looksLikeJson(StringRef text) {
  size_t first = skipBlanks(text, 0);
  StringRef second = text.substr(skipBlanks(text, first + 1), 1);
  return (text.substr(first, 1) == "{" && second == "\"") ||
         (text.substr(first, 1) == "[" && second == "{");
}

std::optional<StringRef> declaredJson(const Item &act, std::string &buffer) {
  StringRef text = act.tag == Tag::Declare ? trimBlanks(decodedText(act, buffer)) : StringRef();
  if ((text.startswith("{") || text.startswith("[")) && !checkJson(text))
    return text;
  return std::nullopt;
}

std::string payloadAsJson(const Item &payload) {
  std::string buffer;
  return isJsonPayload(payload) ? compactJson(decodedText(payload, buffer))
                                : jsonString(textValue(payload, buffer));
}

} // namespace dialc
