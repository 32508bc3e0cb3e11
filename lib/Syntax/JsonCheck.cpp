#include "Syntax/JsonCheck.h"

#include "Basic/Text.h"

#include <nlohmann/json.hpp>

namespace dialc {
namespace {

using Json = nlohmann::json;
using Kind = JsonFault::Kind;

/// Says in the user's terms why the parser stopped at `at`.
JsonFault explain(StringRef text, size_t at, StringRef parserMessage) {
  auto malformed = [&](const Twine &message, StringRef help) {
    return JsonFault{Kind::Malformed, at, message.str(), help.str()};
  };
  if (parserMessage.contains("number overflow"))
    return malformed("the number is too large", "write it as a string");
  if (isAllBlank(text))
    return {Kind::Unfinished, 0, "there is no value", "write a JSON value, such as {}"};
  if (at >= text.size())
    return {Kind::Unfinished, text.rtrim().size() - 1, "it ends before its value is complete",
            "close every string, array and object"};
  if (parserMessage.contains("invalid string: control character"))
    return malformed("a string holds a raw line break or control character",
                     R"(close the string, or write the character as an escape such as \n)");
  if (parserMessage.contains("invalid string"))
    return malformed("a string holds an invalid escape", R"(write a backslash as \\)");

  StringRef found = characterAt(text, at);
  StringRef before = text.take_front(at).rtrim();
  if ((found == "]" || found == "}") && before.endswith(","))
    return {Kind::Malformed, before.size() - 1, "no value follows this comma", "remove the comma"};
  if (found == "/" || text.substr(at).startswith("<!--"))
    return malformed("JSON has no comments", "remove the comment");
  if (found == "'" || found == "“" || found == "‘")
    return malformed("a string opens with " + found, "use straight double quotes");
  if (parserMessage.contains("expected end of input"))
    return malformed("text follows the value", "remove it, or put the values in an array");
  if (parserMessage.contains("parsing object key"))
    return malformed("a key was expected here", "write each key in double quotes");
  if (parserMessage.contains("parsing object separator"))
    return malformed("':' was expected here", "put a colon between a key and its value");
  if (parserMessage.contains("parsing value"))
    return malformed("a value was expected here",
                     "write a string in double quotes, a number, true, false or null");
  return malformed("a comma or a closing bracket was expected here",
                   R"(put a comma between values, and write a quote inside a string as \")");
}

// NOLINTBEGIN(readability-identifier-naming): nlohmann_json names these methods.
struct Acceptor {
  size_t depth = 0;
  size_t opened = 0;
  std::optional<JsonFault> fault;
  StringRef text;

  static bool null() { return true; }
  static bool boolean(bool) { return true; }
  static bool number_integer(Json::number_integer_t) { return true; }
  static bool number_unsigned(Json::number_unsigned_t) { return true; }
  static bool number_float(Json::number_float_t, const std::string &) { return true; }
  static bool string(std::string &) { return true; }
  static bool binary(Json::binary_t &) { return true; }
  static bool key(std::string &) { return true; }
  bool start_object(size_t size) { return start_array(size); }
  bool end_object() { return end_array(); }
  bool start_array(size_t) {
    ++opened;
    return ++depth <= maxJsonDepth;
  }
  bool end_array() {
    --depth;
    return true;
  }
  bool parse_error(size_t read, const std::string &token, const Json::exception &error) {
    // The parser quotes the user's text after its own words.
    StringRef message = StringRef(error.what()).split("; last read").first;
    bool wholeString = message.contains("unexpected string literal");
    size_t at = read - (wholeString ? std::min(read, token.size()) : 1);
    while (at > 0 && at < text.size() && isContinuationByte(text[at]))
      --at;
    fault = explain(text, at, error.what());
    return false;
  }
};
// NOLINTEND(readability-identifier-naming)

/// Where the `count`th array or object opens, in text that is JSON up to there.
size_t offsetOfOpener(StringRef text, size_t count) {
  bool inString = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\')
      ++at;
    else if (text[at] == '"')
      inString = !inString;
    else if (!inString && (text[at] == '[' || text[at] == '{') && --count == 0)
      return at;
  }
  return 0;
}

} // namespace

std::optional<JsonFault> checkJson(StringRef text) {
  // The parser would skip a byte-order mark, which is no JSON inside other text.
  if (text.startswith("\xEF\xBB\xBF"))
    return explain(text, 0, "parsing value");
  Acceptor acceptor{.text = text};
  if (Json::sax_parse(text.begin(), text.end(), &acceptor) || acceptor.fault)
    return acceptor.fault;
  return JsonFault{Kind::TooDeep, offsetOfOpener(text, acceptor.opened),
                   "it nests more than " + std::to_string(maxJsonDepth) + " levels deep",
                   "flatten the data"};
}

} // namespace dialc
