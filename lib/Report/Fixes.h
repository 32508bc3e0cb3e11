// Applies the fixes that diagnostics carry, and shows what changed.
#pragma once

#include "Basic/Diagnostic.h"

namespace dialc {

struct Fixed {
  std::string text;
  /// The diagnostics whose fixes were applied.
  std::vector<const Diagnostic *> faults;
};

/// Applies each fix that is at least as safe as `leastSafe` and touches no earlier one.
Fixed applyFixes(StringRef text, ArrayRef<Diagnostic> diagnostics, Safety leastSafe);

/// A unified diff, as `patch -p0` takes it.
void writeDiff(raw_ostream &out, StringRef name, StringRef before, StringRef after);

} // namespace dialc
