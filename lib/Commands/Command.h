// What dialc knows of a step's command, and how values reach it, whatever its env. All offsets are
// into the command's text.
#pragma once

#include "Basic/Failure.h"
#include "Basic/Source.h"
#include "Commands/Env.h"

#include <optional>
#include <string>
#include <vector>

namespace dialc {

/// The place of a `{{reference}}` in a command. Slots come in order, and do not overlap.
struct Slot {
  Range range;
  /// The value is a number ask's answer, so arithmetic on it runs no code.
  bool isNumber = false;
};

struct Finding {
  Range range;
  std::string message;
  std::string help;
};

struct CommandFacts {
  /// Why the command cannot run.
  std::vector<Finding> faults;
  /// The slots whose value would be code.
  std::vector<Finding> unsafeSlots;
  /// The first part that destroys data.
  std::optional<Range> destructive;
};

CommandFacts inspectCommand(Env env, StringRef text, ArrayRef<Slot> slots);

struct BoundValue {
  /// What the bound text calls it: a variable or a parameter.
  std::string name;
  std::string json;
};

/// A command that is ready for its executor. No value is code in it.
struct BoundCommand {
  std::string text;
  std::vector<BoundValue> values;
};

/// `values` holds the JSON value of each slot. An error is why the step fails, unrun.
Expected<BoundCommand> bindCommand(Env env, StringRef text, ArrayRef<Slot> slots,
                                   ArrayRef<std::string> values);

} // namespace dialc
