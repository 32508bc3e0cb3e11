// Sends a step's request. It follows redirects itself, since libcurl would turn a POST into a GET,
// and would hand most headers to another origin.
#include "Commands/Http/Http.h"
#include "Basic/Text.h"
#include "Client.h"
#include "ResponseBody.h"

#include <curl/curl.h>

namespace dialc {
namespace {

struct Response {
  long status = 0;
  /// The target of a redirect, or empty.
  std::string location;
};

bool isRedirect(long status) {
  return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

/// Scheme, host and port; empty if the URL is malformed.
std::string originOf(const std::string &url) {
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  std::string origin;
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  for (CURLUPart part : {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}) {
    char *text = nullptr;
    if (curl_url_get(parsed.get(), part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK)
      return {};
    origin += StringRef(text).lower() + " ";
    curl_free(text);
  }
  return origin;
}

/// One request and its response.
class Exchange {
public:
  Exchange(const HttpRequest &request, raw_ostream &out) : request(request), out(out), body(out) {}

  Expected<Response> perform() {
    std::string origin = originOf(request.url);
    if (!startsWith(origin, "http ") && !startsWith(origin, "https "))
      return failure("'" + request.url + "' is not an http:// or https:// URL");
    std::array<char, CURL_ERROR_SIZE> message{};
    set(CURLOPT_ERRORBUFFER, message.data());
    setOptions();
    setContent();
    if (CURLcode code = curl_easy_perform(handle.get()); code != CURLE_OK && body.problem.empty())
      return failure(message.front() != '\0' ? message.data() : curl_easy_strerror(code));
    if (body.finish(); !body.problem.empty())
      return failure("the server answered with status " + Twine(status()) + ", but " +
                     body.problem);
    char *location = nullptr;
    curl_easy_getinfo(handle.get(), CURLINFO_REDIRECT_URL, &location);
    return Response{status(), location ? location : ""};
  }

private:
  template <typename Value> void set(CURLoption option, Value value) {
    curl_easy_setopt(handle.get(), option, value);
  }

  long status() const {
    long code = 0;
    curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &code);
    return code;
  }

  static size_t onBody(char *bytes, size_t, size_t size, void *owner) {
    auto &self = *static_cast<Exchange *>(owner);
    if (!self.request.followsRedirects || !isRedirect(self.status()))
      self.body.append(StringRef(bytes, size));
    return self.body.problem.empty() ? size : 0;
  }

  static size_t onHeader(char *bytes, size_t, size_t size, void *owner) {
    auto &self = *static_cast<Exchange *>(owner);
    if (self.request.showsHeaders || self.request.method == "HEAD")
      self.out << StringRef(bytes, size);
    self.body.readHeader(StringRef(bytes, size));
    return size;
  }

  void setOptions() {
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_USERAGENT, "dialc/" DIALC_VERSION);
    set(CURLOPT_WRITEFUNCTION, onBody);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_HEADERFUNCTION, onHeader);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeLimit * 1000));
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(request.connectTimeLimit * 1000));
    set(CURLOPT_SSL_VERIFYPEER, request.verifiesServer ? 1L : 0L);
    set(CURLOPT_SSL_VERIFYHOST, request.verifiesServer ? 2L : 0L);
    if (!request.login.empty())
      set(CURLOPT_USERPWD, request.login.c_str());
    // The curl program reads these, and its library does not.
    for (const char *name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE"})
      if (const char *file = std::getenv(name))
        set(CURLOPT_CAINFO, file);
    if (const char *folder = std::getenv("SSL_CERT_DIR"))
      set(CURLOPT_CAPATH, folder);
  }

  void setContent() {
    auto add = [&](const std::string &line) {
      headers.reset(curl_slist_append(headers.release(), line.c_str()));
    };
    // `Name;` is how libcurl takes an empty value, and `Name:` leaves a header out.
    for (const HttpHeader &header : request.headers)
      if (!StringRef(header.name).equals_insensitive("Accept-Encoding"))
        add(header.name + (isAllBlank(header.value) ? ";" : ": " + header.value));
    if (request.acceptsCompression || request.findHeader("Accept-Encoding"))
      add("Accept-Encoding: gzip");
    if (!request.findHeader("Content-Type"))
      add("Content-Type:" + (request.body ? " " + request.defaultType : ""));
    // Otherwise a large body waits a second for a server that does not answer it.
    if (!request.findHeader("Expect"))
      add("Expect:");
    set(CURLOPT_HTTPHEADER, headers.get());
    StringRef method = request.method;
    if (request.body || method == "POST" || method == "PUT" || method == "PATCH") {
      set(CURLOPT_POSTFIELDSIZE_LARGE,
          static_cast<curl_off_t>(request.body ? request.body->size() : 0));
      set(CURLOPT_POSTFIELDS, request.body ? request.body->c_str() : "");
    }
    if (method == "HEAD")
      set(CURLOPT_NOBODY, 1L);
    else
      set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  }

  const HttpRequest &request;
  raw_ostream &out;
  ResponseBody body;
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle{curl_easy_init(), curl_easy_cleanup};
};

/// Turns the request into the one that the response asks for (RFC 9110, 15.4).
Error follow(const Response &response, HttpRequest &request) {
  std::string redirect =
      "status " + std::to_string(response.status) + " redirects to " + response.location;
  if (!request.followsRedirects)
    return failure(redirect + "; a curl line follows that only with -L");
  if (response.status <= 302 && request.method == "POST")
    return failure(redirect +
                   ", which would turn the POST into a GET; send it there, if that is meant");
  if (response.status == 303 && request.method != "HEAD") {
    request.method = "GET";
    request.body.reset();
    std::erase_if(request.headers, [](const HttpHeader &header) {
      return startsWithAnyCase(header.name, "Content-");
    });
  }
  if (originOf(response.location) != originOf(request.url)) {
    // The body goes along, and means nothing without its media type.
    if (const HttpHeader *type = request.findHeader("Content-Type"))
      request.defaultType = type->value;
    request.headers.clear();
    request.login.clear();
  }
  request.url = response.location;
  return Error::success();
}

} // namespace

constexpr StringRef clientName = "HTTP";

Error runClient(const JsonValue &job, raw_ostream &out) {
  constexpr int maxRedirects = 10;
  BoundCommand command{job.stringAt("text").str()};
  if (const JsonValue *values = job.find("values"))
    for (const JsonValue &value : values->members)
      command.values.push_back({value.key.str(), value.written.str()});
  // dialc has made sure that each variable is allowed, and set.
  Expected<HttpRequest> request = buildHttpRequest(
      command, [](StringRef name) { return StringRef(std::getenv(name.str().c_str())).str(); });
  if (!request)
    return request.takeError();
  for (int redirects = 0; redirects <= maxRedirects; ++redirects) {
    Expected<Response> response = Exchange(*request, out).perform();
    if (!response)
      return response.takeError();
    if (response->status < 300 || response->status == 304)
      return Error::success();
    if (!isRedirect(response->status) || response->location.empty())
      return failure("the server answered with status " + Twine(response->status));
    if (Error error = follow(*response, *request))
      return error;
  }
  return failure("more than " + Twine(maxRedirects) + " redirects");
}

} // namespace dialc
