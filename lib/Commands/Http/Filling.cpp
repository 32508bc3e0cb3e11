#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Http/Http.h"
#include "Commands/Slots.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

size_t endOfHost(StringRef url) {
  size_t scheme = url.find("://");
  return std::min(url.find_first_of("/?#", scheme == npos ? 0 : scheme + 3), url.size());
}

/// The host's name stays, since a client encodes that in another way.
std::string encodeNonAscii(StringRef url) {
  size_t hostEnd = endOfHost(url);
  size_t hostBegin = url.take_front(hostEnd).rfind('@') + 1;
  std::string encoded;
  for (size_t at = 0; at < url.size(); ++at)
    if ((url[at] & 0x80) == 0 || (at >= hostBegin && at < hostEnd))
      encoded += url[at];
    else
      encoded += percentEncode(url.substr(at, 1));
  return encoded;
}

size_t countDotSegments(StringRef url) {
  SmallVector<StringRef, 8> segments;
  url.take_front(url.find_first_of("?#")).split(segments, '/');
  return llvm::count(segments, ".") + llvm::count(segments, "..");
}

/// The value as it stands in a header or a field that has begun with `before`. If that is JSON, as
/// in `payload={"text": "`, the value is a part of it and none of its syntax.
std::string textAfter(StringRef before, StringRef json) {
  before = before.ltrim();
  if (!startsWith(before, "{\"") && !startsWith(before, "{ \"") && !startsWith(before, "[\"") &&
      !startsWith(before, "[{\""))
    return valueText(json);
  bool inString = false;
  for (size_t at = 0; at < before.size(); at += inString && before[at] == '\\' ? 2 : 1)
    inString ^= before[at] == '"';
  return inString ? jsonEscaped(valueText(json)) : json.str();
}

/// What the field of a query or a form holds before this offset.
std::string fieldBefore(StringRef fields, size_t offset) {
  StringRef before = fields.take_front(offset);
  return percentDecode(before.substr(before.rfind('&') + 1).split('=').second);
}

/// Puts values in place of a request's markers.
class Filler {
public:
  Filler(ArrayRef<BoundValue> values, HeaderVariables variables)
      : values(values), variables(variables) {}

  Error fill(HttpRequest &request) {
    isDestructive = isListed(FormKind::Http, request.method);
    std::string url = fillUrl(request.url);
    if (!isHttpUrl(url))
      fail("a value makes '" + url + "' of the URL, which is no http:// or https:// URL");
    if (countDotSegments(url) > countDotSegments(request.url) && !isOnlyMarker(request.url))
      fail("a value of '.' or '..' would lead to another path of the URL");
    request.url = encodeNonAscii(url);
    if (request.body)
      request.body = fillBody(*request.body, kindOfBody(request));
    if (request.body && !request.isCurlLine && !checkJson(*request.body))
      request.defaultType = "application/json";
    // The client counts the body's bytes itself.
    std::erase_if(request.headers, [](const HttpHeader &header) {
      return StringRef(header.name).equals_insensitive("Content-Length");
    });
    for (HttpHeader &header : request.headers)
      header.value = fillHeader(header.value);
    request.login = fillHeader(request.login);
    return problem.empty() ? Error::success() : failure(problem);
  }

private:
  void fail(const std::string &message) { problem = problem.empty() ? message : problem; }

  StringRef jsonOf(const SlotMarker &marker) {
    if (marker.slot >= values.size()) {
      fail(nameOf(marker) + " has no value");
      return "null";
    }
    if (isDestructive && isEmptyValue(values[marker.slot].json))
      fail("the value of " + nameOf(marker) + " is empty, and the request is destructive");
    return values[marker.slot].json;
  }

  static std::string nameOf(const SlotMarker &marker) {
    return "{{" + markerName(marker.slot) + "}}";
  }

  std::string fillUrl(StringRef url) {
    size_t hostEnd = endOfHost(url);
    size_t pathEnd = url.find_first_of("?#");
    bool hasLogin = url.take_front(hostEnd).contains('@');
    return replaceMarkers(url, [&](const SlotMarker &marker, bool) {
      StringRef json = jsonOf(marker);
      size_t begin = marker.range.begin;
      if (begin > pathEnd)
        return percentEncode(textAfter(fieldBefore(url, begin), json));
      if (isEmptyValue(json))
        fail("the value of " + nameOf(marker) + " is empty, and is part of the URL's path");
      // A value at the start is the URL, or its base.
      return begin == 0 ? valueText(json)
                        : percentEncode(valueText(json), begin < hostEnd && !hasLogin ? ":" : "");
    });
  }

  std::string fillBody(StringRef body, BodyKind kind) {
    bool isWhole = isOnlyMarker(trimBlanks(body));
    return replaceMarkers(body, [&](const SlotMarker &marker, bool inString) {
      std::string text = valueText(jsonOf(marker));
      if (kind == BodyKind::Text || (isWhole && (kind != BodyKind::Json || !checkJson(text))))
        return text;
      if (kind == BodyKind::Form)
        return percentEncode(textAfter(fieldBefore(body, marker.range.begin), jsonOf(marker)));
      if (kind == BodyKind::Xml) {
        for (char special : StringRef("&<>\"'\r"))
          text = replaceAll(text, {&special, 1}, "&#" + std::to_string(special) + ";");
        return text;
      }
      return inString ? jsonEscaped(text) : jsonOf(marker).str();
    });
  }

  std::string fillHeader(StringRef written) {
    std::string filled;
    const char *copied = written.begin();
    auto copyUpTo = [&](const char *end) {
      StringRef part(copied, end - copied);
      filled += replaceMarkers(part, [&](const SlotMarker &marker, bool) {
        return textAfter(written.take_front(rangeIn(written, part).begin + marker.range.begin),
                         jsonOf(marker));
      });
    };
    forEachHttpVariable(written, [&](StringRef whole, StringRef name) {
      copyUpTo(whole.begin());
      copied = whole.end();
      if (Expected<std::string> value = variables(name))
        filled += *value;
      else
        fail(llvm::toString(value.takeError()));
    });
    copyUpTo(written.end());
    if (!fitsInHeader(filled))
      fail("a value in a header holds a line end or another control character");
    return filled;
  }

  ArrayRef<BoundValue> values;
  HeaderVariables variables;
  bool isDestructive = false;
  std::string problem;
};

} // namespace

Expected<HttpRequest> buildHttpRequest(const BoundCommand &command, HeaderVariables variables) {
  HttpRequest request;
  if (std::optional<Finding> fault = readHttpRequest(command.text, request))
    return failure(fault->message);
  if (Error error = Filler(command.values, variables).fill(request))
    return error;
  return request;
}

} // namespace dialc
