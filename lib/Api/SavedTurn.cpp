#include "Api/SavedTurn.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace dialc::api {
namespace {

constexpr StringRef formatName = "dialc-turn";

/// Without a checksum, a changed byte could pass for another command or answer.
std::string checksumOf(StringRef json) { return llvm::utohexstr(llvm::xxHash64(json), true); }

SavedTurn readContent(StringRef json) {
  Fields fields(json, "reply externals keys envelope allow mended context log");
  SavedTurn turn{.reply = fields.string("reply").value_or(""),
                 .log = fields.string("log").value_or(""),
                 .allow = fields.strings("allow")};
  if (turn.log.empty() || !fields.find("context"))
    fail(DIALC_BAD_SAVE, "a part is missing");
  turn.context = fields.find("context")->written;
  turn.mendedFaults = fields.strings("mended").value_or(std::vector<std::string>());
  turn.options = ReplyOptions(fields);
  turn.options.suppliedKeys = fields.strings("keys").value_or(std::vector<std::string>());
  return turn;
}

} // namespace

std::string SavedTurn::write(StringRef sessionLog) const {
  std::string content = jsonObject([&](JsonWriter &json) {
    json.key("reply").string(reply);
    json.key("externals").strings(options.externals);
    json.key("keys").strings(options.suppliedKeys);
    if (options.envelope)
      json.key("envelope").number(*options.envelope);
    if (allow)
      json.key("allow").strings(*allow);
    if (!mendedFaults.empty())
      json.key("mended").strings(mendedFaults);
    json.key("context").raw(context);
    json.key("log").string(sessionLog);
  });
  return jsonObject([&](JsonWriter &json) {
    json.key("format").string(formatName);
    json.key("version").number(1);
    json.key("checksum").string(checksumOf(content));
    json.key("turn").raw(content);
  });
}

SavedTurn SavedTurn::read(StringRef saved) {
  JsonValue root;
  std::optional<JsonFault> fault = readJson(saved, 1, root, nullptr, maxJsonDepth + 1);
  const JsonValue *version = root.find("version");
  if (root.stringAt("format") != formatName || !version)
    fail(DIALC_BAD_SAVE, "this is no saved turn");
  if (version->written != "1")
    fail(DIALC_BAD_SAVE, "the saved turn has version " + printable(shorten(version->written, 20)) +
                             ", and this dialc reads version 1; use a newer dialc");
  const JsonValue *content = root.find("turn");
  if (fault || !content || root.stringAt("checksum") != checksumOf(content->written))
    fail(DIALC_BAD_SAVE, "the saved turn is damaged: it was cut off or changed");
  try {
    return readContent(content->written);
  } catch (const CallError &error) {
    fail(DIALC_BAD_SAVE, "the saved turn is damaged: " + error.message);
  }
}

} // namespace dialc::api
