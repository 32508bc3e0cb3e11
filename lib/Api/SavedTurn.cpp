#include "Api/SavedTurn.h"

#include "Basic/JsonWriter.h"
#include "Session/Seal.h"

namespace dialc::api {
namespace {

SavedTurn readContent(StringRef json) {
  Fields fields(json, "reply externals keys envelope allow mended context log allowDestructive "
                      "literalBraces replyLimit");
  SavedTurn turn{.reply = fields.string("reply").value_or(""),
                 .log = fields.string("log").value_or(""),
                 .allow = fields.strings("allow"),
                 .allowDestructive = fields.flag("allowDestructive").value_or(false),
                 .literalBraces = fields.flag("literalBraces").value_or(false),
                 .replyLimit = fields.integer("replyLimit", 0)};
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
    if (allowDestructive)
      json.key("allowDestructive").boolean(true);
    if (literalBraces)
      json.key("literalBraces").boolean(true);
    if (replyLimit)
      json.key("replyLimit").number(*replyLimit);
    if (!mendedFaults.empty())
      json.key("mended").strings(mendedFaults);
    json.key("context").raw(context);
    json.key("log").string(sessionLog);
  });
  return seal("turn", content);
}

SavedTurn SavedTurn::read(StringRef saved) {
  StringRef content = orFail(DIALC_BAD_SAVE, unseal("turn", saved));
  try {
    return readContent(content);
  } catch (const CallError &error) {
    fail(DIALC_BAD_SAVE, "the saved turn is damaged: " + error.message);
  }
}

} // namespace dialc::api
