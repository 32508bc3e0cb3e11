#include "Commands/Http/Request.h"

#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc {
namespace {

constexpr StringRef markerStart = "{{dialc_";
constexpr StringRef formsHelp = "write METHOD URL, then any headers, a blank line and the body";

Finding faultOnFirstLine(StringRef text, const Twine &message, StringRef help = formsHelp) {
  return {{0, text.take_until(isLineEnd).size()}, message.str(), help.str()};
}

bool isUsualMethod(StringRef word) {
  static constexpr StringRef usual[] = {"get", "head", "post", "put", "patch", "delete", "options"};
  return llvm::any_of(usual, [&](StringRef method) { return word.equals_insensitive(method); });
}

bool isRequestLine(StringRef line) {
  auto [method, url] = line.split(' ');
  return (startsWith(url, "http://") || startsWith(url, "https://")) && isUsualMethod(method);
}

bool isMethod(StringRef word) {
  auto isCapital = [](char c) { return (c >= 'A' && c <= 'Z') || c == '-'; };
  return findMarker(word) || isUsualMethod(word) ||
         (!word.empty() && llvm::all_of(word, isCapital));
}

std::optional<Finding> readPlain(StringRef text, HttpRequest &request) {
  StringRef rest = text;
  auto takeWord = [&] {
    StringRef word = rest.take_until(isBlank);
    rest = rest.drop_front(word.size()).ltrim(" \t\r");
    return word;
  };
  StringRef first = takeWord();
  bool isOnlyUrl =
      first.contains("://") || (findMarker(first) && (rest.empty() || rest[0] == '\n'));
  if (!isOnlyUrl && !isMethod(first))
    return faultOnFirstLine(text, "an http step is 'METHOD URL', a JSON descriptor or a curl line");
  request.method = isOnlyUrl ? "GET" : first;
  request.url = isOnlyUrl ? first : takeWord();
  if (startsWith(rest, "HTTP/"))
    takeWord();
  if (rest.consume_front("\n")) {
    for (; isHeaderLine(trimBlanks(rest.split('\n').first)); rest = rest.split('\n').second)
      request.headers.push_back(splitHeader(trimBlanks(rest.split('\n').first)));
    StringRef line = trimBlanks(rest.split('\n').first);
    if (StringRef next = trimBlanks(rest).take_until(isLineEnd);
        isRequestLine(next) && !request.findHeader("Content-Type"))
      return Finding{rangeIn(text, next), "this second request would be the body of the first",
                     "give each request a step of its own"};
    if (line.empty())
      rest = rest.split('\n').second;
    else if (startsWith(line, markerStart) && line.contains("}}:"))
      return Finding{rangeIn(text, line), "a value cannot be a header's name",
                     "write the name out"};
  } else if (!rest.empty() && rest.front() != '{' && rest.front() != '[') {
    StringRef extra = rest.take_until(isLineEnd);
    return Finding{rangeIn(text, extra), quote(extra) + " follows the request's URL",
                   "write a blank in a URL as %20; " + formsHelp.str()};
  }
  if (!rest.empty())
    request.body = rest;
  return std::nullopt;
}

std::optional<Finding> readDescriptor(StringRef text, HttpRequest &request) {
  // A marker is no JSON, so a bare one is in quotes while the descriptor is read.
  std::set<size_t> bare;
  std::string json = replaceMarkers(text, [&](const SlotMarker &marker, bool inString) {
    std::string written = text.slice(marker.range.begin, marker.range.end).str();
    if (!inString)
      bare.insert(marker.slot);
    return inString ? written : '"' + written + '"';
  });
  auto withBareMarkers = [&](StringRef body) {
    std::string result;
    size_t copied = 0;
    for (auto marker = findMarker(body); marker; marker = findMarker(body, marker->range.end))
      if (bare.erase(marker->slot) != 0 && marker->range.begin > copied)
        result
            .append(
                body.slice(std::exchange(copied, marker->range.end + 1), marker->range.begin - 1))
            .append(body.slice(marker->range.begin, marker->range.end));
    return result.append(body.substr(copied));
  };
  JsonValue descriptor;
  if (std::optional<JsonFault> fault = readJson(json, 2, descriptor))
    return faultOnFirstLine(text, "the request is not valid JSON: " + fault->message, fault->help);
  constexpr StringRef help =
      "a request has the strings method and url, the object headers, and a body";
  for (const JsonValue &member : descriptor.members) {
    if (&member != descriptor.find(member.key))
      return faultOnFirstLine(text, quote(member.key) + " is repeated in the request", help);
    if (member.isNull())
      continue;
    if (member.key == "body")
      request.body =
          member.isString() ? member.string.str() : withBareMarkers(compactJson(member.written));
    else if (member.key == "headers"
                 ? !member.isObject()
                 : (member.key != "method" && member.key != "url") || !member.isString())
      return faultOnFirstLine(text, "a request cannot have this " + quote(member.key), help);
  }
  const JsonValue *headers = descriptor.find("headers");
  for (const JsonValue &header :
       headers ? ArrayRef<JsonValue>(headers->members) : ArrayRef<JsonValue>()) {
    std::string line = (header.key + ": " + header.text()).str();
    if (!isHeaderLine(line) || header.key.contains(':'))
      return faultOnFirstLine(text, quote(line) + " is no header",
                              "give it a plain name, and a value of one line");
    request.headers.push_back(splitHeader(line));
  }
  request.url = descriptor.stringAt("url");
  request.method = descriptor.stringAt("method").empty() ? "GET" : descriptor.stringAt("method");
  return std::nullopt;
}

} // namespace

const HttpHeader *HttpRequest::findHeader(StringRef name) const {
  auto found = llvm::find_if(
      headers, [&](const HttpHeader &header) { return name.equals_insensitive(header.name); });
  return found == headers.end() ? nullptr : &*found;
}

std::optional<Finding> readHttpRequest(StringRef text, HttpRequest &request) {
  bool isDescriptor = startsWith(text, "{") && !startsWith(text, markerStart);
  auto read = text.take_until(isBlank) == "curl" ? readCurlLine
                                                 : (isDescriptor ? readDescriptor : readPlain);
  if (std::optional<Finding> fault = read(text, request))
    return fault;
  if (!isMethod(request.method))
    return faultOnFirstLine(text, quote(request.method) + " is no HTTP method");
  if (!findMarker(request.method))
    request.method = StringRef(request.method).upper();
  if (request.url.empty())
    return faultOnFirstLine(text, "the request has no URL");
  return std::nullopt;
}

std::string markerName(size_t slot) { return "dialc_" + std::to_string(slot + 1); }

std::optional<SlotMarker> findMarker(StringRef text, size_t from) {
  for (size_t at = text.find('{', from); at != npos; at = text.find('{', at + 1)) {
    StringRef rest = text.substr(at);
    size_t number = 0;
    if (rest.consume_front(markerStart) && !rest.consumeInteger(10, number) && number > 0 &&
        rest.consume_front("}}"))
      return SlotMarker{{at, text.size() - rest.size()}, number - 1};
  }
  return std::nullopt;
}

std::string replaceMarkers(StringRef text,
                           function_ref<std::string(const SlotMarker &, bool)> replacement) {
  std::string result;
  size_t copied = 0;
  bool inString = false;
  while (std::optional<SlotMarker> marker = findMarker(text, copied)) {
    StringRef before = text.slice(std::exchange(copied, marker->range.end), marker->range.begin);
    for (size_t at = 0; at < before.size(); at += inString && before[at] == '\\' ? 2 : 1)
      inString ^= before[at] == '"';
    result.append(before).append(replacement(*marker, inString));
  }
  return result.append(text.substr(copied));
}

void forEachHttpVariable(StringRef text, function_ref<void(StringRef, StringRef)> visit) {
  for (size_t at = text.find('$'); at != npos; at = text.find('$', at + 1)) {
    StringRef rest = text.substr(at + 1);
    bool isBraced = rest.consume_front("{");
    StringRef name = rest.take_while(isIdentifierByte);
    rest = rest.drop_front(name.size());
    bool isInWord = at > 0 && llvm::isAlnum(text[at - 1]) && name != name.upper();
    if (!name.empty() && !llvm::isDigit(name[0]) &&
        (isBraced ? rest.consume_front("}") : !isInWord))
      visit(text.slice(at, text.size() - rest.size()), name);
  }
}

bool isHttpUrl(StringRef url) {
  bool hasScheme =
      url.consume_front_insensitive("http://") || url.consume_front_insensitive("https://");
  return hasScheme && !url.empty() && url.front() != '/' && fitsInHeader(url) &&
         !hasAnyOf<' ', '\t'>(url);
}

bool startsWithMarker(StringRef text) {
  std::optional<SlotMarker> marker = findMarker(text);
  return marker && marker->range.begin == 0;
}

bool isOnlyMarker(StringRef text) {
  return startsWithMarker(text) && findMarker(text)->range.end == text.size();
}

std::string withStandIns(StringRef body) {
  return replaceMarkers(body, [](const SlotMarker &marker, bool inString) {
    // `_` is no escape, so a backslash before the marker is a fault; blanks part it from a number.
    std::string standIn(marker.range.size(), inString ? '_' : ' ');
    return inString ? standIn : standIn.replace(1, 1, "0");
  });
}

BodyKind kindOfBody(const HttpRequest &request) {
  StringRef body = trimBlanks(*request.body);
  const HttpHeader *header = request.findHeader("Content-Type");
  std::string lowered = header ? StringRef(header->value).split(';').first.trim().lower() : "";
  StringRef type = lowered;
  if (type.contains("json"))
    return endsWith(type, "/json") || endsWith(type, "+json") ? BodyKind::Json
                                                              : BodyKind::JsonLines;
  if (endsWith(type, "xml"))
    return BodyKind::Xml;
  if (endsWith(type, "urlencoded"))
    return BodyKind::Form;
  if (isOnlyMarker(body))
    return BodyKind::Text;
  if (!checkJson(withStandIns(body)) || (type.empty() && !startsWithMarker(body) &&
                                         (startsWith(body, "{") || startsWith(body, "[{"))))
    return BodyKind::Json;
  bool startsWithField = body.contains('=') && body.split('=').first.find_first_of(" \n<") == npos;
  return type.empty() && startsWithField ? BodyKind::Form : BodyKind::Text;
}

bool fitsInHeader(StringRef text) {
  auto isControl = [](auto byte) { return ((byte & ~0x1F) == 0 && byte != '\t') || byte == 0x7F; };
  return findByte(text, 0, isControl) == text.size();
}

bool isHeaderLine(StringRef line) {
  StringRef name =
      line.take_while([](char c) { return llvm::isAlnum(c) || StringRef("-_.").contains(c); });
  return !name.empty() && startsWith(line.substr(name.size()), ":") && fitsInHeader(line);
}

HttpHeader splitHeader(StringRef line) {
  auto [name, value] = line.split(':');
  return {name.str(), trimBlanks(value).str()};
}

} // namespace dialc
