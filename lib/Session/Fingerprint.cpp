#include "Session/Fingerprint.h"

#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

#include <map>

namespace dialc {
namespace {

/// This is part of the stored format: a change would make every waiting run start again.
void addToHash(llvm::SHA256 &hash, const Item &element,
               function_ref<std::string(const Item &)> textOf) {
  auto add = [&](StringRef text) {
    hash.update(std::to_string(text.size()) + ":");
    hash.update(text);
  };
  bool isEnvelope = element.tag == Tag::Dial || element.tag == Tag::Document;
  add(isEnvelope ? "dial" : element.text);
  std::map<StringRef, StringRef> attributes;
  for (const Attribute &attribute : element.attributes())
    attributes[attribute.name] = attribute.value;
  for (const auto &[name, value] : attributes) {
    add(name);
    add(value);
  }
  hash.update(">");
  add(isEnvelope ? "" : textOf(element));
  for (const Item &child : element.children())
    if (isElement(child.tag))
      addToHash(hash, child, textOf);
  hash.update("/");
}

} // namespace

std::string fingerprintOf(const Item &envelope) {
  return fingerprintOf(envelope, [](const Item &element) { return textValue(element); });
}

std::string fingerprintOf(const Item &envelope, function_ref<std::string(const Item &)> textOf) {
  llvm::SHA256 hash;
  addToHash(hash, envelope, textOf);
  return llvm::toHex(hash.final(), true);
}

} // namespace dialc
