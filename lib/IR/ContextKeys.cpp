#include "IR/ContextKeys.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool isIdentifierByte(char c) { return llvm::isAlnum(c) || c == '_'; }

bool isKeyByte(char c) {
  return isIdentifierByte(c) || c == '-' || c == '.' || c == ':' || !llvm::isASCII(c);
}

} // namespace

std::string variableFor(StringRef key) {
  std::string name = "DIAL_";
  for (char c : key)
    name += llvm::isAlnum(c) ? llvm::toUpper(c) : '_';
  return name;
}

void forEachPlaceholder(StringRef text, function_ref<void(StringRef, StringRef)> visit) {
  for (size_t at = text.find("{{"); at != npos; at = text.find("{{", at + 1)) {
    StringRef inside = text.substr(at + 2).ltrim(' ');
    StringRef key = inside.take_while(isKeyByte);
    StringRef rest = inside.drop_front(key.size()).ltrim(' ');
    if (!key.empty() && key.front() != '.' && key.front() != '-' && rest.consume_front("}}"))
      visit(text.slice(at, text.size() - rest.size()), key);
  }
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
