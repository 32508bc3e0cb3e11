// Reads an `http` step, in any of its three forms, as one request.
#pragma once

#include "Commands/Command.h"

namespace dialc {

struct HttpHeader {
  std::string name, value;
};

/// Nothing in it names a local file.
struct HttpRequest {
  std::string method, url;
  std::vector<HttpHeader> headers;
  std::optional<std::string> body;
  /// The body's type, if no header gives one.
  std::string defaultType = "application/x-www-form-urlencoded";
  /// USER:PASSWORD, or empty.
  std::string login;
  /// In seconds; 0 is no limit.
  double timeLimit = 0, connectTimeLimit = 0;
  bool followsRedirects = true;
  bool showsHeaders = false;
  bool acceptsCompression = false;
  bool verifiesServer = true;
  /// A curl line has curl's defaults, and so does not take a body for JSON by its look.
  bool isCurlLine = false;

  const HttpHeader *findHeader(StringRef name) const;
};

/// The text's slots must have been replaced by markers, which stay in the request as they are.
std::optional<Finding> readHttpRequest(StringRef text, HttpRequest &request);

/// `{{dialc_1}}` stands for the first slot.
std::string markerName(size_t slot);

struct SlotMarker {
  Range range;
  size_t slot;
};

std::optional<SlotMarker> findMarker(StringRef text, size_t from = 0);

/// The text with each marker replaced. `inString` says whether it stands in a JSON string.
std::string
replaceMarkers(StringRef text,
               function_ref<std::string(const SlotMarker &, bool inString)> replacement);

bool startsWithMarker(StringRef text);
bool isOnlyMarker(StringRef text);

/// The body with a stand-in for each marker, so that it can be checked as JSON.
std::string withStandIns(StringRef body);

enum class BodyKind : uint8_t { Json, JsonLines, Form, Xml, Text };
BodyKind kindOfBody(const HttpRequest &request);

/// Calls `visit` with each `$NAME` or `${NAME}`, and its name. The `$` of `$5` or `a$b` is text.
void forEachHttpVariable(StringRef text, function_ref<void(StringRef, StringRef)> visit);

bool isHttpUrl(StringRef url);
/// Whether the text could be a header's value: it has no control character but the tab.
bool fitsInHeader(StringRef text);
bool isHeaderLine(StringRef line);
/// `line` is `Name: value`.
HttpHeader splitHeader(StringRef line);

/// The part of readHttpRequest that reads `curl …`.
std::optional<Finding> readCurlLine(StringRef text, HttpRequest &request);

} // namespace dialc
