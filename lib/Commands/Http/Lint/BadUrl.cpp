#include "Commands/Http/Lint/Faults.h"

namespace dialc {

std::optional<Finding> findBadUrl(const MarkedText &marked, const HttpRequest &request) {
  if (!startsWithMarker(request.url) && !isHttpUrl(request.url))
    return Finding{marked.find(request.url),
                   quote(request.url) + " is not an http:// or https:// URL",
                   "write the whole URL, with %20 for a blank"};
  std::optional<Finding> fault;
  // OData's `$filter` is text.
  forEachHttpVariable(request.url, [&](StringRef whole, StringRef name) {
    if (!fault && name.size() > 1 && name == name.upper() && !startsWith(name, "DIAL_"))
      fault = {marked.find(whole), whole.str() + " is filled in only in a header",
               "write the value out or use a {{reference}}; write a $ that is meant as %24"};
  });
  return fault;
}

} // namespace dialc
