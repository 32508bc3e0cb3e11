#include "IR/Payload.h"

#include "Basic/Text.h"
#include "Schema/Vocabulary.h"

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

} // namespace dialc
