// Judges the values of a shell script: its references, and its DIAL_ variables.
#pragma once

#include "Commands/Shell/Bind/Judgement.h"

namespace dialc {

/// The script must have parsed, and must outlive this.
class ScriptValues {
public:
  explicit ScriptValues(const ShellScript &script);

  /// False if there is certainly nothing to judge.
  static bool mayHaveValues(const ShellScript &script) {
    return !script.slots.empty() || script.text.contains("DIAL_");
  }

  /// Fills in `unsafeSlots`, and `valueFiles` from `paths`.
  void addFindings(CommandFacts &facts) const;

  Definitions definitions;
  ValueFlow flow;
  Judgement judgement;
};

} // namespace dialc
