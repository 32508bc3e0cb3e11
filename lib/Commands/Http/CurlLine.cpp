// Reads the options of curl that shape one request and touch no local file.
#include "Basic/Text.h"
#include "Commands/Http/Request.h"
#include "Commands/Shell/Parse/Quoting.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

struct CurlOption {
  enum class Value : uint8_t { None, Text, Header };
  StringRef name;
  char letter = 0;
  /// A value that ends up in a header may hold `$NAME`.
  Value value = Value::None;
};

using Value = CurlOption::Value;

constexpr CurlOption options[] = {{"url", 0, Value::Text},
                                  {"request", 'X', Value::Text},
                                  {"header", 'H', Value::Header},
                                  {"data", 'd', Value::Text},
                                  {"data-binary", 0, Value::Text},
                                  {"data-raw", 0, Value::Text},
                                  {"data-urlencode", 0, Value::Text},
                                  {"json", 0, Value::Text},
                                  {"user", 'u', Value::Header},
                                  {"oauth2-bearer", 0, Value::Header},
                                  {"user-agent", 'A', Value::Header},
                                  {"referer", 'e', Value::Header},
                                  {"cookie", 'b', Value::Header},
                                  {"max-time", 'm', Value::Text},
                                  {"connect-timeout", 0, Value::Text},
                                  {"get", 'G'},
                                  {"head", 'I'},
                                  {"include", 'i'},
                                  {"location", 'L'},
                                  {"compressed"},
                                  {"insecure", 'k'},
                                  {"silent", 's'},
                                  {"show-error", 'S'},
                                  {"fail", 'f'},
                                  {"fail-with-body"},
                                  {"globoff", 'g'}};

constexpr StringRef shellHelp = R"(or make the request from a step with env="shell")";

/// The text percent-encoded, but for its markers.
std::string encodeAroundMarkers(StringRef text) {
  std::string encoded;
  size_t copied = 0;
  while (std::optional<SlotMarker> marker = findMarker(text, copied))
    encoded
        .append(percentEncode(
            text.slice(std::exchange(copied, marker->range.end), marker->range.begin)))
        .append(text.slice(marker->range.begin, marker->range.end));
  return encoded + percentEncode(text.substr(copied));
}

class CurlReader {
public:
  CurlReader(ArrayRef<PlainWord> words, HttpRequest &request) : words(words), request(request) {}

  std::optional<Finding> read() {
    while (!words.empty() && !fault) {
      word = &words.front();
      words = words.drop_front();
      if (startsWith(word->text, "-"))
        readFlags();
      else
        apply(options[0], word->text);
    }
    finish();
    return fault;
  }

private:
  void fail(const Twine &message, StringRef help) {
    if (!fault)
      fault = {word->range, message.str(), (help + ", " + shellHelp).str()};
  }

  /// `--name`, or letters such as `-sSLXPOST`.
  void readFlags() {
    bool isLong = startsWith(word->text, "--");
    StringRef rest = StringRef(word->text).drop_front(isLong ? 2 : 1);
    do {
      StringRef name = rest.take_front(isLong ? npos : 1);
      rest = rest.drop_front(name.size());
      const CurlOption *option = llvm::find_if(options, [&](const CurlOption &known) {
        return name == (isLong ? known.name : StringRef(&known.letter, 1));
      });
      if (option == std::end(options))
        return fail(quote((isLong ? "--" : "-") + name.str()) +
                        " is not one of the curl options that an http step may use",
                    "leave it out");
      StringRef value = option->value == Value::None ? StringRef() : std::exchange(rest, {});
      if (option->value != Value::None && value.empty()) {
        if (words.empty())
          return fail(quote(word->text) + " needs a value", "give it one");
        word = &std::exchange(words, words.drop_front()).front();
        value = word->text;
      }
      apply(*option, value);
    } while (!rest.empty());
  }

  void apply(const CurlOption &option, StringRef value) {
    for (const WordPiece &piece : word->pieces)
      if (piece.kind == WordPiece::Kind::Variable && option.value == Value::Text &&
          !startsWith(piece.text, "DIAL_"))
        return fail("$" + piece.text + " is filled in only in a header", "write the value out");
    StringRef name = option.name;
    bool isData = startsWith(name, "data") || name == "json";
    if (option.value == Value::None)
      setFlag(name);
    else if (!(isData ? addData(name, value) : fitsInHeader(value) && setValue(name, value)))
      fail(quote(value) + " is not allowed as --" + name +
               ": it is malformed, or would read a local file",
           "write the value itself");
  }

  void setFlag(StringRef name) {
    dataInUrl |= name == "get";
    isHead |= name == "head";
    request.showsHeaders |= name == "include";
    request.followsRedirects |= name == "location";
    request.acceptsCompression |= name == "compressed";
    request.verifiesServer &= name != "insecure";
  }

  bool addData(StringRef name, StringRef value) {
    std::string data = value.str();
    if (name == "data-urlencode") {
      // `name@file` reads a file; `name=a@b` does not.
      auto [field, content] = value.split('=');
      if (field.contains('@'))
        return false;
      data = !value.contains('=')
                 ? encodeAroundMarkers(value)
                 : field.str() + (field.empty() ? "" : "=") + encodeAroundMarkers(content);
    } else if (name != "data-raw" && startsWith(value, "@")) {
      return false;
    }
    isJson |= name == "json";
    if (request.body)
      request.body->append(name == "json" ? "" : "&").append(data);
    else
      request.body = data;
    return true;
  }

  bool setValue(StringRef name, StringRef value) {
    if (name == "max-time" || name == "connect-timeout") {
      double &limit = name == "max-time" ? request.timeLimit : request.connectTimeLimit;
      limit = parseDouble(value);
      return value.find_first_not_of("0123456789.") == npos && value.count('.') <= 1 &&
             llvm::any_of(value, llvm::isDigit) && limit < 1e6;
    }
    if (name == "url" && !request.url.empty())
      fail("an http step makes one request, and this has two URLs", "use a step for each");
    else if (name == "url")
      request.url = value;
    else if (name == "request")
      request.method = value;
    else if (name == "user")
      request.login = value;
    else if (name == "header")
      request.headers.push_back(splitHeader(value));
    else if (name == "oauth2-bearer")
      request.headers.push_back({"Authorization", "Bearer " + value.str()});
    else
      request.headers.push_back({name.str(), value.str()});
    // Without a password curl would ask for one; a cookie without `=` is a file's name.
    return (name != "header" || isHeaderLine(value)) && (name != "user" || value.contains(':')) &&
           (name != "cookie" || value.contains('='));
  }

  void finish() {
    StringRef url = request.url;
    if (!url.empty() && !url.contains(":/") && !startsWith(url, "{{"))
      request.url.insert(0, "http://");
    if (dataInUrl && request.body)
      request.url +=
          (request.url.contains('?') ? "&" : "?") + *std::exchange(request.body, std::nullopt);
    for (const char *name : {"Content-Type", "Accept"})
      if (isJson && !request.findHeader(name))
        request.headers.push_back({name, "application/json"});
    if (request.method.empty())
      request.method = isHead ? "HEAD" : (request.body ? "POST" : "GET");
  }

  ArrayRef<PlainWord> words;
  HttpRequest &request;
  const PlainWord *word = nullptr;
  std::optional<Finding> fault;
  bool dataInUrl = false, isHead = false, isJson = false;
};

} // namespace

std::optional<Finding> readCurlLine(StringRef text, HttpRequest &request) {
  std::optional<std::vector<PlainWord>> words = plainWords(text);
  if (!words)
    return Finding{{0, text.take_until(isLineEnd).size()},
                   "an http step has no shell, and this curl line needs one",
                   "quote the URL and use no pipe, redirection or second command, " +
                       shellHelp.str()};
  request.isCurlLine = true;
  request.followsRedirects = false;
  return CurlReader(ArrayRef<PlainWord>(*words).drop_front(), request).read();
}

} // namespace dialc
