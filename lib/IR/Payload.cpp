#include "IR/Payload.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "IR/Values.h"
#include "Schema/Vocabulary.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

std::string keepEscapedBraces(const Item &element, StringRef json) {
  std::vector<Edit> edits;
  for (size_t at : findEscapedBraces(element, json))
    if (json.slice(at == 0 ? 0 : at - 1, at + 2).contains("{{"))
      edits.push_back({{at, at + 1}, "\\u007b"});
  return applyEdits(json, edits);
}

} // namespace

bool isJsonPayload(const Item &payload) {
  StringRef type = valueOrDefault(payload, "type");
  type = trimBlanks(type.take_front(type.find(';')));
  StringRef encoding = payload.value("encoding");
  return (endsWith(type, "/json") || endsWithAnyCase(type, "/json") ||
          endsWithAnyCase(type, "+json")) &&
         (encoding.empty() || encoding.equals_insensitive("utf-8") ||
          encoding.equals_insensitive("utf8"));
}

bool looksLikeJson(StringRef text) {
  size_t first = skipBlanks(text, 0);
  StringRef second = text.substr(skipBlanks(text, first + 1), 1);
  return (text.substr(first, 1) == "{" && second == "\"") ||
         (text.substr(first, 1) == "[" && second == "{");
}

bool holdsJson(const Item &element) {
  if (element.tag != Tag::Declare)
    return element.tag == Tag::Payload && isJsonPayload(element);
  std::string buffer;
  StringRef text = trimBlanks(decodedText(element, buffer));
  if (looksLikeJson(text))
    return !checkJsonWithReferences(text);
  return (startsWith(text, "{") || startsWith(text, "[")) && !checkJson(text);
}

std::string quoteReferences(StringRef json, StringRef opener, StringRef closer) {
  std::string result;
  size_t done = 0;
  bool inString = false;
  for (size_t at = json.contains("{{") ? 0 : npos; at < json.size(); ++at) {
    if (inString && json[at] == '\\') {
      ++at;
    } else if (json[at] == '"') {
      inString = !inString;
    } else if (!inString && startsWith(json.substr(at), "{{")) {
      StringRef path = valuePathAt(json.substr(at + 2).ltrim(' '));
      size_t end = path.empty() ? npos : json.find_first_not_of(' ', path.end() - json.begin());
      if (!startsWith(json.substr(end), "}}"))
        continue;
      result += (json.slice(done, at) + opener + json.slice(at + 2, end) + closer).str();
      done = end + 2;
      at = end + 1;
    }
  }
  return result += json.substr(done);
}

std::optional<JsonFault> checkJsonWithReferences(StringRef text) {
  std::optional<JsonFault> fault = checkJson(text);
  // Each bare reference becomes a string of the same size, so that offsets stay as they are.
  return fault && text.contains("{{") ? checkJson(quoteReferences(text, "\"{", "}\"")) : fault;
}

std::string textAsJson(const Item &element) {
  std::string buffer;
  return keepEscapedBraces(
      element, compactJson(quoteReferences(decodedText(element, buffer), "\"{{", "}}\"")));
}

std::string payloadAsJson(const Item &payload) {
  return isJsonPayload(payload) ? textAsJson(payload)
                                : keepEscapedBraces(payload, jsonString(textValue(payload)));
}

} // namespace dialc
