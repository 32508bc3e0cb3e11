#include "Commands/Http/GraphQl.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

bool isGraphQl(StringRef text) {
  auto takeName = [&] {
    StringRef name = text.ltrim().take_while(isIdentifierByte);
    text = text.ltrim().drop_front(name.size()).ltrim();
    return name;
  };
  StringRef keyword = takeName();
  if (keyword == "query" || keyword == "mutation" || keyword == "subscription") {
    takeName();
    if (text.consume_front("("))
      return startsWith(text.ltrim(), "$");
  } else if (!keyword.empty()) {
    return false;
  }
  if (!text.consume_front("{") || takeName().empty())
    return false;
  // A field may have an alias.
  if (text.consume_front(":"))
    takeName();
  return startsWith(text, "(") || (startsWith(text, "{") && !startsWith(text, "{{")) ||
         (!keyword.empty() && !startsWith(text, "}"));
}

} // namespace dialc
