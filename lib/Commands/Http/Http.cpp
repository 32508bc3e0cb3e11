#include "Commands/Http/Http.h"

#include "Basic/JsonWriter.h"
#include "Basic/Scan.h"
#include "Basic/Text.h"
#include "Commands/Destructive.h"
#include "Commands/Slots.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// A step's text with a marker in place of each slot.
class MarkedText {
public:
  MarkedText(StringRef written, ArrayRef<Slot> slots) : written(written), slots(slots) {
    size_t copied = 0;
    for (const Slot &slot : slots) {
      text += written.slice(std::exchange(copied, slot.range.end), slot.range.begin);
      text += "{{" + markerName(ends.size()) + "}}";
      ends.push_back(text.size());
    }
    text += written.substr(copied);
  }

  /// The finding with its place and its words as the step has them.
  Finding asWritten(Finding finding) const {
    std::string message = finding.message;
    finding.message = replaceMarkers(message, [&](const SlotMarker &marker, bool) {
      Range range = marker.slot < slots.size() ? slots[marker.slot].range : Range();
      return written.slice(range.begin, range.end).str();
    });
    finding.range = {offsetAsWritten(finding.range.begin), offsetAsWritten(finding.range.end)};
    return finding;
  }

  /// Where the part stands; or the first line, if quotes or escapes hide it.
  Range find(StringRef part) const {
    size_t at = text.find(part);
    return at == npos ? Range(0, StringRef(text).take_until(isLineEnd).size())
                      : Range(at, at + part.size());
  }

  std::string text;

private:
  size_t offsetAsWritten(size_t offset) const {
    size_t before = llvm::upper_bound(ends, offset) - ends.begin();
    size_t mapped = before == 0 ? offset : slots[before - 1].range.end + offset - ends[before - 1];
    return std::min<size_t>(mapped,
                            before < slots.size() ? slots[before].range.begin : written.size());
  }

  StringRef written;
  ArrayRef<Slot> slots;
  /// Where each marker ends.
  std::vector<size_t> ends;
};

bool isNameByte(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Calls `visit` with each `$NAME` or `${NAME}`, and its name. The `$` of `$5` or `a$b` is text.
void forEachVariable(StringRef text, function_ref<void(StringRef, StringRef)> visit) {
  for (size_t at = text.find('$'); at != npos; at = text.find('$', at + 1)) {
    StringRef rest = text.substr(at + 1);
    bool isBraced = rest.consume_front("{");
    StringRef name = rest.take_while(isNameByte);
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

/// The body with a stand-in for each marker, so that it can be checked as JSON.
std::string withStandIns(StringRef body) {
  return replaceMarkers(body, [](const SlotMarker &marker, bool inString) {
    // `_` is no escape, so a backslash before the marker is a fault; blanks part it from a number.
    std::string standIn(marker.range.size(), inString ? '_' : ' ');
    return inString ? standIn : standIn.replace(1, 1, "0");
  });
}

enum class BodyKind : uint8_t { Json, JsonLines, Form, Xml, Text };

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

/// The first `<name>` that is all of a path's segment, a parameter's value or a header's last word.
StringRef placeholderIn(StringRef text) {
  for (size_t at = text.find('<'); at != npos; at = text.find('<', at + 1)) {
    StringRef name = text.substr(at + 1).take_while(
        [](char c) { return isNameByte(c) || c == '-' || c == ' '; });
    StringRef after = text.substr(at + 1 + name.size());
    if (!name.empty() && (at == 0 || StringRef("/= ").contains(text[at - 1])) &&
        after.consume_front(">") && (after.empty() || StringRef("/?&.").contains(after.front())))
      return text.substr(at, name.size() + 2);
  }
  return {};
}

std::optional<Finding> findPlaceholder(const MarkedText &marked, const HttpRequest &request) {
  StringRef found = placeholderIn(request.url);
  for (const HttpHeader &header : request.headers)
    found = found.empty() ? placeholderIn(header.value) : found;
  if (found.empty())
    return std::nullopt;
  return Finding{marked.find(found),
                 quote(found) + " is a placeholder, which would be sent as it is",
                 "write the real value, or ask for it and use {{ID}}; for a secret in a header, "
                 "write $NAME"};
}

std::optional<Finding> findFault(const MarkedText &marked, HttpRequest &request) {
  if (std::optional<Finding> fault = readHttpRequest(marked.text, request))
    return fault;
  if (std::optional<Finding> fault = findPlaceholder(marked, request))
    return fault;
  if (!startsWithMarker(request.url) && !isHttpUrl(request.url))
    return Finding{marked.find(request.url),
                   quote(request.url) + " is not an http:// or https:// URL",
                   "write the whole URL, with %20 for a blank"};
  std::optional<Finding> fault;
  // OData's `$filter` is text.
  forEachVariable(request.url, [&](StringRef whole, StringRef name) {
    if (!fault && name.size() > 1 && name == name.upper() && !startsWith(name, "DIAL_"))
      fault = {marked.find(whole), whole.str() + " is filled in only in a header",
               "write the value out or use a {{reference}}; write a $ that is meant as %24"};
  });
  if (fault || !request.body || isAllBlank(*request.body) || kindOfBody(request) != BodyKind::Json)
    return fault;
  std::optional<JsonFault> broken = checkJson(withStandIns(*request.body));
  if (!broken)
    return std::nullopt;
  Range range = marked.find(*request.body);
  if (range.size() == request.body->size()) {
    size_t at = range.begin + std::min<size_t>(broken->offset, range.size() - 1);
    range = {at, at + characterAt(marked.text, at).size()};
  }
  return Finding{range, "the request's body is not valid JSON: " + broken->message,
                 broken->help.empty() ? "mend it, or give its type in a Content-Type header"
                                      : broken->help};
}

/// Puts values in place of a request's markers.
class Filler {
public:
  Filler(ArrayRef<BoundValue> values, HeaderVariables variables)
      : values(values), variables(variables) {}

  Error fill(HttpRequest &request) {
    request.url = fillUrl(request.url);
    if (!isHttpUrl(request.url))
      fail("a value makes " + quote(request.url) +
           " of the URL, which is no http:// or https:// URL");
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
    if (marker.slot < values.size())
      return values[marker.slot].json;
    fail("{{" + markerName(marker.slot) + "}} has no value");
    return "null";
  }

  std::string fillUrl(StringRef url) {
    size_t hostEnd = url.find_first_of("/?#", url.contains("://") ? url.find("://") + 3 : 0);
    size_t pathEnd = url.find_first_of("?#");
    bool hasLogin = url.take_front(hostEnd).contains('@');
    return replaceMarkers(url, [&](const SlotMarker &marker, bool) {
      std::string text = valueText(jsonOf(marker));
      size_t begin = marker.range.begin;
      // A value at the start is the URL, or its base.
      if (begin == 0)
        return text;
      if (begin < pathEnd && url[begin - 1] == '/' && (text == "." || text == ".."))
        fail("the value " + quote(text) + " would lead to another path of the URL");
      return percentEncode(text, begin < hostEnd && !hasLogin ? ":" : "");
    });
  }

  std::string fillBody(StringRef body, BodyKind kind) {
    bool isWhole = isOnlyMarker(trimBlanks(body));
    return replaceMarkers(body, [&](const SlotMarker &marker, bool inString) {
      std::string text = valueText(jsonOf(marker));
      if (kind == BodyKind::Text || (isWhole && (kind != BodyKind::Json || !checkJson(text))))
        return text;
      if (kind == BodyKind::Form)
        return percentEncode(text);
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
      filled +=
          replaceMarkers(StringRef(copied, end - copied),
                         [&](const SlotMarker &marker, bool) { return valueText(jsonOf(marker)); });
    };
    forEachVariable(written, [&](StringRef whole, StringRef name) {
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
  std::string problem;
};

} // namespace

CommandFacts inspectHttp(StringRef text, ArrayRef<Slot> slots) {
  CommandFacts facts;
  MarkedText marked(text, slots);
  HttpRequest request;
  reportContextVariables(text, facts);
  if (std::optional<Finding> fault = findFault(marked, request); fault && facts.faults.empty())
    facts.faults.push_back(marked.asWritten(std::move(*fault)));
  if (std::optional<SlotMarker> marker = findMarker(request.method);
      marker && marker->slot < slots.size())
    facts.unsafeSlots.push_back({slots[marker->slot].range, "a value would be the request's method",
                                 "write the method out, in a step for each that is possible"});
  else if (isListed(FormKind::Http, request.method))
    facts.destructive =
        Range(0, startsWith(text, "{") ? text.size() : text.take_until(isLineEnd).size());
  return facts;
}

Expected<BoundCommand> bindHttp(StringRef text, ArrayRef<Slot> slots,
                                ArrayRef<std::string> values) {
  if (Error error = refuseToBind(inspectHttp(text, slots)))
    return error;
  BoundCommand bound{MarkedText(text, slots).text};
  for (const std::string &json : values)
    bound.values.push_back({markerName(bound.values.size()), json});
  if (Error error = buildHttpRequest(bound, [](StringRef) { return std::string(); }).takeError())
    return error;
  return bound;
}

Expected<HttpRequest> buildHttpRequest(const BoundCommand &command, HeaderVariables variables) {
  HttpRequest request;
  if (std::optional<Finding> fault = readHttpRequest(command.text, request))
    return failure(fault->message);
  if (Error error = Filler(command.values, variables).fill(request))
    return error;
  return request;
}

std::vector<std::string> findHeaderVariables(StringRef text, ArrayRef<Slot> slots) {
  HttpRequest request;
  std::vector<std::string> names;
  auto add = [&](StringRef, StringRef name) { names.push_back(name.str()); };
  readHttpRequest(MarkedText(text, slots).text, request);
  for (const HttpHeader &header : request.headers)
    forEachVariable(header.value, add);
  forEachVariable(request.login, add);
  return names;
}

} // namespace dialc
