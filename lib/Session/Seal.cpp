#include "Session/Seal.h"

#include "Basic/JsonWriter.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace dialc {
namespace {

/// Without a checksum, a changed byte could pass for another command or answer.
std::string checksumOf(StringRef json) { return llvm::utohexstr(llvm::xxHash64(json), true); }

} // namespace

std::string seal(StringRef noun, StringRef content) {
  return jsonObject([&](JsonWriter &json) {
    json.key("format").string("dialc-" + noun.str());
    json.key("version").number(1);
    json.key("checksum").string(checksumOf(content));
    json.key(noun).raw(content);
  });
}

Expected<StringRef> unseal(StringRef noun, StringRef saved) {
  JsonValue root;
  std::optional<JsonFault> fault = readJson(saved, 1, root, nullptr, maxJsonDepth + 1);
  const JsonValue *version = root.find("version");
  if (root.stringAt("format") != "dialc-" + noun.str() || !version)
    return failure("this is no saved " + noun);
  if (version->written != "1")
    return failure("the saved " + noun + " has version " +
                   printable(shorten(version->written, 20)) +
                   ", and this dialc reads version 1; use a newer dialc");
  const JsonValue *content = root.find(noun);
  if (fault || !content || root.stringAt("checksum") != checksumOf(content->written))
    return failure(
        "the saved " + noun +
        " is damaged: it was cut off or changed; store it as a string, not as parsed JSON");
  return content->written;
}

} // namespace dialc
