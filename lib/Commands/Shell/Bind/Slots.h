// Judges where each slot of a shell script stands: whether its value would be code, and what else
// must hold of the value.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

/// What must hold of a value, which only a run can know.
struct SlotDemands {
  /// Arithmetic evaluates the value.
  bool number = false;
  /// A calculator such as `bc` evaluates the value, which may have a fraction.
  bool decimal = false;
  /// The value is, or is part of, an argument of a destructive command.
  bool notEmpty = false;
  /// The value stands in a small language, such as a script of `sed`, where these characters would
  /// be syntax.
  std::string syntax;
  /// For a message: that language, and what to do instead.
  StringRef syntaxPlace;
};

struct SlotJudgement {
  std::vector<Finding> unsafe;
  /// One for each slot.
  std::vector<SlotDemands> demands;
};

/// The script must have parsed.
SlotJudgement judgeSlots(const ShellScript &script);

} // namespace dialc
