#include "Commands/Http/Lint/Faults.h"

namespace dialc {

std::optional<Finding> findUnusedBody(const MarkedText &marked, const HttpRequest &request) {
  if (!request.body || isAllBlank(*request.body) ||
      (request.method != "GET" && request.method != "HEAD"))
    return std::nullopt;
  return Finding{marked.find(trimBlanks(*request.body)),
                 "a " + request.method + " request has no body, so a server may ignore this",
                 "use POST, PUT or PATCH; or put the data in the URL's query"};
}

} // namespace dialc
