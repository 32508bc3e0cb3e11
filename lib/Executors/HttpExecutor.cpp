#include "Basic/Text.h"
#include "Executors/Executors.h"
#include "Executors/HttpRequest.h"

namespace dialc {
namespace {

std::string configLine(const HttpRequest::Option &option) {
  if (!option.value)
    return option.name.str() + "\n";
  std::string value = replaceAll(replaceAll(*option.value, "\\", "\\\\"), "\"", "\\\"");
  return option.name.str() + " = \"" + replaceAll(replaceAll(value, "\n", "\\n"), "\r", "\\r") +
         "\"\n";
}

Expected<Launch> prepare(const StepInput &input) {
  Expected<HttpRequest> request = parseHttpStep(input.text);
  if (!request)
    return request.takeError();
  // In a file, where other users cannot see a token as they could in a list of processes.
  std::string config = configLine({"url", request->url});
  for (const HttpRequest::Option &option : request->options)
    config += configLine(option);
  if (request->body) {
    Expected<std::string> file = input.writeFile("body", *request->body);
    if (!file)
      return file.takeError();
    config += configLine({"data-binary", "@" + *file});
  }
  // -q must come first, to keep curl from reading ~/.curlrc.
  return launchScript(input,
                      {"curl", "-q", "--silent", "--show-error", "--globoff", "--fail-with-body",
                       "--proto", "=http,https", "--proto-redir", "=http,https", "--max-redirs",
                       "10", "--config"},
                      config);
}

Expected<StringRef> needs(const ExecutorOptions &) { return "curl"; }

std::string howToUse(StringRef) { return "make the request from a shell or Python step"; }

} // namespace

const Executor httpExecutor = {"http", prepare, needs, howToUse, false};

} // namespace dialc
