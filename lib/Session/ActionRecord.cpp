#include "Session/ActionRecord.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr StringRef statusNames[] = {"done",       "failed",     "invalid",    "dismissed",
                                     "superseded", "handed-off", "interrupted"};

} // namespace

StringRef nameOf(ActionStatus status) { return statusNames[std::to_underlying(status)]; }

ActionRecord invalidBecause(ArrayRef<CallFault> faults) {
  std::vector<std::string> hints;
  for (const CallFault &fault : faults)
    hints.push_back(fault.message + (fault.help.empty() ? "" : " (" + fault.help + ")"));
  return {.status = ActionStatus::Invalid,
          .code = infoOf(faults.front().code).name.str(),
          .field = faults.front().field,
          .hint = llvm::join(hints, "; ")};
}

void writeActionRecord(JsonWriter &json, const ActionRecord &action) {
  json.key("status").string(nameOf(action.status));
  if (action.edited)
    json.key("edited").boolean(true);
  if (action.status == ActionStatus::Invalid) {
    json.key("code").string(action.code);
    json.key("field").string(action.field);
    json.key("hint").string(action.hint);
  }
  if (!action.message.empty())
    json.key("message").string(action.message);
}

std::optional<ActionRecord> readActionRecord(const JsonValue &object) {
  const StringRef *status = llvm::find(statusNames, object.stringAt("status"));
  if (status == std::end(statusNames))
    return std::nullopt;
  return ActionRecord{static_cast<ActionStatus>(status - statusNames),
                      object.find("edited") && object.find("value"),
                      object.stringAt("code").str(),
                      object.stringAt("field").str(),
                      object.stringAt("hint").str(),
                      object.stringAt("message").str(),
                      object.find("unasked") != nullptr};
}

} // namespace dialc
