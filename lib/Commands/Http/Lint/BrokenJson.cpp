#include "Commands/Http/Lint/Faults.h"
#include "Syntax/Json.h"

namespace dialc {

std::optional<Finding> findBrokenJson(const MarkedText &marked, const HttpRequest &request) {
  if (!request.body || isAllBlank(*request.body) || kindOfBody(request) != BodyKind::Json)
    return std::nullopt;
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

} // namespace dialc
