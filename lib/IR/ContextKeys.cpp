#include "IR/ContextKeys.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

std::string variableFor(StringRef key) {
  std::string name = "DIAL_";
  for (char c : key)
    name += llvm::isAlnum(c) ? llvm::toUpper(c) : '_';
  return name;
}

void forEachVariable(StringRef text, function_ref<void(StringRef)> visit) {
  for (size_t at = text.find("DIAL_"); at != npos; at = text.find("DIAL_", at)) {
    StringRef name = text.substr(at).take_while(isIdentifierByte);
    if (at == 0 || !isIdentifierByte(text[at - 1]))
      visit(name);
    at += name.size();
  }
}

} // namespace dialc
