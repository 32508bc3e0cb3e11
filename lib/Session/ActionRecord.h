// What became of a proposal.
#pragma once

#include "Basic/JsonWriter.h"
#include "IR/Calls.h"
#include "IR/Outcomes.h"

namespace dialc {

enum class ActionStatus : uint8_t {
  Done,
  Failed,
  Invalid,
  Dismissed,
  Superseded,
  HandedOff,
  Interrupted
};

/// As the reply has it: "handed-off".
StringRef nameOf(ActionStatus status);

/// The host has taken the action over, and its end is unknown. No name fires.
inline constexpr Outcome handedOff = {"handed-off", {Side::Never}};

struct ActionRecord {
  /// An accepted proposal is HandedOff until an executor says otherwise.
  ActionStatus status = ActionStatus::HandedOff;
  bool edited = false;
  /// Why the proposal is invalid.
  std::string code, field, hint;
  /// What the person wrote instead.
  std::string message;
  /// The host accepted it by its own allowance, so its yes is no person's.
  bool isUnasked = false;
};

/// From one fault or more.
ActionRecord invalidBecause(ArrayRef<CallFault> faults);

/// The member `status`, and those of the others that it has.
void writeActionRecord(JsonWriter &json, const ActionRecord &action);
/// Nothing if the object has no such status.
std::optional<ActionRecord> readActionRecord(const JsonValue &object);

} // namespace dialc
