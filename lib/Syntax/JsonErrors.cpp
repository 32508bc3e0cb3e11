#include "Syntax/JsonErrors.h"

#include "Basic/Text.h"

namespace dialc {

JsonFault explainJsonError(StringRef text, size_t at, rapidjson::ParseErrorCode code) {
  using namespace rapidjson;
  auto malformed = [&](const Twine &message, StringRef help) {
    return JsonFault{JsonFault::Kind::Malformed, at, message.str(), help.str()};
  };
  StringRef found = characterAt(text, at);
  switch (code) {
  case kParseErrorNumberTooBig:
    return malformed("the number is too large", "write it as a string");
  case kParseErrorNumberMissFraction:
  case kParseErrorNumberMissExponent:
    return malformed("a digit was expected here", "write a number such as 1, 1.5 or 1e3");
  case kParseErrorStringInvalidEncoding:
    return malformed("a string holds a byte that is not UTF-8", "save it as UTF-8");
  case kParseErrorStringUnicodeSurrogateInvalid:
    return malformed("a string holds half of a surrogate pair", "write the character itself");
  case kParseErrorStringMissQuotationMark:
  case kParseErrorStringEscapeInvalid:
  case kParseErrorStringUnicodeEscapeInvalidHex:
    if (found == "\\")
      return malformed("a string holds an invalid escape", R"(write a backslash as \\)");
    return malformed("a string holds a raw line break or control character",
                     R"(close the string, or write the character as an escape such as \n)");
  default:
    break;
  }

  StringRef before = text.take_front(at).rtrim();
  if ((found == "]" || found == "}") && endsWith(before, ","))
    return {JsonFault::Kind::Malformed, before.size() - 1, "no value follows this comma",
            "remove the comma"};
  if (startsWith(text.substr(at), "```"))
    return malformed("a Markdown fence is no part of JSON", "remove the fence lines");
  if (found == "/" || startsWith(text.substr(at), "<!--"))
    return malformed("JSON has no comments", "remove the comment");
  if (found == "'" || found == "“" || found == "‘")
    return malformed("a string opens with " + found, "use straight double quotes");
  switch (code) {
  case kParseErrorDocumentRootNotSingular:
    return malformed("text follows the value", "remove it, or put the values in an array");
  case kParseErrorObjectMissName:
    return malformed("a key was expected here", "write each key in double quotes");
  case kParseErrorObjectMissColon:
    return malformed("':' was expected here", "put a colon between a key and its value");
  case kParseErrorObjectMissCommaOrCurlyBracket:
  case kParseErrorArrayMissCommaOrSquareBracket:
    return malformed("a comma or a closing bracket was expected here",
                     R"(put a comma between values, and write a quote inside a string as \")");
  default:
    return malformed("a value was expected here",
                     "write a string in double quotes, a number, true, false or null");
  }
}

} // namespace dialc
