#include "Commands/Http/Lint/Faults.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// The first `<name>` that is all of a path's segment, a parameter's value or a header's last word.
StringRef placeholderIn(StringRef text) {
  for (size_t at = text.find('<'); at != npos; at = text.find('<', at + 1)) {
    StringRef name = text.substr(at + 1).take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-' || c == ' '; });
    StringRef after = text.substr(at + 1 + name.size());
    if (!name.empty() && (at == 0 || StringRef("/= ").contains(text[at - 1])) &&
        after.consume_front(">") && (after.empty() || StringRef("/?&.").contains(after.front())))
      return text.substr(at, name.size() + 2);
  }
  return {};
}

} // namespace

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

} // namespace dialc
