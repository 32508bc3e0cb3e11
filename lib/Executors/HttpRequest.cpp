#include "Executors/HttpRequest.h"

#include "Basic/ShellWords.h"
#include "Basic/Text.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool hasControl(StringRef text) {
  return llvm::any_of(
      text, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7F; });
}

bool isToken(StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || StringRef("-_.").contains(c);
  });
}

bool isHeader(StringRef text) {
  return text.contains(':') && isToken(text.split(':').first) && !hasControl(text);
}
bool isOneLine(StringRef text) { return !hasControl(text); }
bool isRawData(StringRef text) { return !text.contains('\0'); }
bool isData(StringRef text) { return isRawData(text) && !text.startswith("@"); }
/// `name@file` reads a file; `name=a@b` does not.
bool isFormField(StringRef text) { return isRawData(text) && !text.split('=').first.contains('@'); }
/// Without `=` it names a file of cookies.
bool isCookie(StringRef text) {
  return isOneLine(text) && text.contains('=') && !text.startswith("@");
}
/// Without a password curl would ask for one.
bool isLogin(StringRef text) { return isOneLine(text) && text.contains(':'); }

struct CurlOption {
  StringRef name;
  char letter;
  /// Null if it takes no value.
  bool (*accepts)(StringRef);
};

constexpr CurlOption requestOptions[] = {{"request", 'X', isToken},
                                         {"header", 'H', isHeader},
                                         {"data", 'd', isData},
                                         {"data-binary", 0, isData},
                                         {"data-raw", 0, isRawData},
                                         {"data-urlencode", 0, isFormField},
                                         {"json", 0, isData},
                                         {"user", 'u', isLogin},
                                         {"oauth2-bearer", 0, isOneLine},
                                         {"user-agent", 'A', isOneLine},
                                         {"referer", 'e', isOneLine},
                                         {"cookie", 'b', isCookie},
                                         {"max-time", 'm', isToken},
                                         {"connect-timeout", 0, isToken},
                                         {"url", 0, isOneLine},
                                         {"get", 'G', nullptr},
                                         {"head", 'I', nullptr},
                                         {"include", 'i', nullptr},
                                         {"location", 'L', nullptr},
                                         {"compressed", 0, nullptr},
                                         {"insecure", 'k', nullptr},
                                         {"silent", 's', nullptr},
                                         {"show-error", 'S', nullptr},
                                         {"fail", 'f', nullptr},
                                         {"fail-with-body", 0, nullptr},
                                         {"globoff", 'g', nullptr}};

class RequestReader {
public:
  Expected<HttpRequest> read(StringRef text) {
    StringRef first = text.take_until(isBlank);
    if (Error error = first == "curl"
                          ? readCurlLine(text)
                          : (text.startswith("{") ? readDescriptor(text) : readPlain(text)))
      return error;
    StringRef url = request.url;
    if (!(url.startswith_insensitive("http://") || url.startswith_insensitive("https://")) ||
        hasControl(url) || url.contains(' '))
      return failure(url.empty() ? "the request has no URL"
                                 : quote(url) + " is not an http:// or https:// URL");
    return std::move(request);
  }

private:
  Error add(StringRef name, StringRef value) {
    const CurlOption *option =
        llvm::find_if(requestOptions, [&](const CurlOption &known) { return known.name == name; });
    if (option->accepts && !option->accepts(value))
      return failure(quote(value) + " is not allowed as " + name +
                     ": it is malformed, or would read a local file");
    if (name == "url" && !request.url.empty())
      return failure("an http step makes one request, and this has two URLs");
    if (name == "url")
      request.url = value;
    // The executor always passes --fail-with-body, which curl refuses beside --fail.
    else if (name != "fail")
      request.options.push_back(
          {option->name, option->accepts ? std::optional(value.str()) : std::nullopt});
    return Error::success();
  }

  /// Finishes either of the forms that are not a curl line.
  Error setMethod(StringRef written) {
    std::string method = written.upper();
    auto givesType = [](const HttpRequest::Option &option) {
      return option.name == "header" &&
             StringRef(*option.value).startswith_insensitive("content-type:");
    };
    if (request.body && llvm::none_of(request.options, givesType) && !checkJson(*request.body))
      request.options.push_back({"header", "Content-Type: application/json"});
    if (method == "POST" && !request.body)
      request.body = "";
    // curl would keep a method that --request gives, even after a redirect that changes it to GET.
    if (method != (request.body ? "POST" : "GET") && method != "HEAD")
      return add("request", method);
    request.options.push_back({"location"});
    return method == "HEAD" ? add("head", "") : Error::success();
  }

  Error readPlain(StringRef text) {
    auto [line, rest] = text.split('\n');
    SmallVector<StringRef> words;
    llvm::SplitString(line, words);
    if (words.size() == 3 && words.back().startswith("HTTP/"))
      words.pop_back();
    if (words.size() == 1 && words[0].contains("://"))
      words.insert(words.begin(), "GET");
    if (words.size() != 2)
      return failure("an http step is 'METHOD URL', a JSON descriptor or a curl line");
    request.url = words[1];
    for (; isHeader(trimBlanks(rest.split('\n').first)); rest = rest.split('\n').second)
      request.options.push_back({"header", trimBlanks(rest.split('\n').first).str()});
    if (isAllBlank(rest.split('\n').first))
      rest = rest.split('\n').second;
    if (!rest.empty())
      request.body = rest;
    return setMethod(words[0]);
  }

  Error readDescriptor(StringRef text) {
    JsonValue descriptor;
    if (std::optional<JsonFault> fault = readJson(text, 2, descriptor))
      return failure("the request is not valid JSON: " + fault->message);
    for (const JsonValue &member : descriptor.members) {
      if (&member != descriptor.find(member.key))
        return failure(quote(member.key) + " is repeated in the request");
      if (member.kind == JsonValue::Kind::Null)
        continue;
      if (member.key == "body")
        request.body = member.isString() ? member.string.str() : compactJson(member.written);
      else if (member.key == "headers"
                   ? !member.isObject()
                   : (member.key != "method" && member.key != "url") || !member.isString())
        return failure(
            "a request has the strings method and url, the object headers, and a body; " +
            quote(member.key) + " is none of those");
      for (const JsonValue &header :
           member.key == "headers" ? ArrayRef<JsonValue>(member.members) : ArrayRef<JsonValue>())
        if (Error error = add("header", (header.key + ": " + header.text()).str()))
          return error;
    }
    request.url = descriptor.stringAt("url");
    StringRef method = descriptor.stringAt("method");
    return setMethod(method.empty() ? "GET" : method);
  }

  Error readCurlLine(StringRef text) {
    std::vector<ShellCommand> commands = splitShell(text);
    if (commands.size() != 1 || commands[0].needsShell || !commands[0].separator.empty())
      return failure("an http step has no shell: quote the URL, and use no pipe, redirection, "
                     "variable or second command");
    for (ArrayRef<std::string> words = ArrayRef<std::string>(commands[0].words).drop_front();
         !words.empty();) {
      StringRef word = words.front();
      words = words.drop_front();
      if (Error error = word.startswith("-") ? readFlags(word, words) : add("url", word))
        return error;
    }
    if (!request.url.empty() && !StringRef(request.url).contains(":/"))
      request.url.insert(0, "http://");
    return Error::success();
  }

  /// `--name`, or letters such as `-sSLXPOST`. A value may be taken from `following`.
  Error readFlags(StringRef word, ArrayRef<std::string> &following) {
    bool isLong = word.startswith("--");
    StringRef rest = word.drop_front(isLong ? 2 : 1);
    do {
      StringRef name = rest.take_front(isLong ? npos : 1);
      rest = rest.drop_front(name.size());
      const CurlOption *option = llvm::find_if(requestOptions, [&](const CurlOption &known) {
        return name == (isLong ? known.name : StringRef(&known.letter, 1));
      });
      if (option == std::end(requestOptions))
        return failure(quote((isLong ? "--" : "-") + name.str()) +
                       " is not one of the curl options that an http step may use");
      StringRef value = option->accepts ? std::exchange(rest, {}) : StringRef();
      if (option->accepts && value.empty()) {
        if (following.empty())
          return failure(quote(word) + " needs a value");
        value = std::exchange(following, following.drop_front()).front();
      }
      if (Error error = add(option->name, value))
        return error;
    } while (!rest.empty());
    return Error::success();
  }

  HttpRequest request;
};

} // namespace

Expected<HttpRequest> parseHttpStep(StringRef text) { return RequestReader().read(text); }

} // namespace dialc
