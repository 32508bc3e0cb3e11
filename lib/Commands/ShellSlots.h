// Judges where each slot of a shell script stands: whether its value would be code, and what else
// must hold of the value.
#pragma once

#include "Commands/ShellTree.h"

namespace dialc {

/// What must hold of a value, which only a run can know.
struct SlotDemands {
  /// Arithmetic evaluates it.
  bool number = false;
  /// A calculator such as `bc` evaluates it, so it may have a fraction.
  bool decimal = false;
  /// It is, or is part of, an argument of a destructive command.
  bool notEmpty = false;
  /// It stands in a small language, such as a script of `sed`, where these characters would be
  /// syntax.
  std::string syntax;
  /// Which of those, and what to do about it.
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
