// Finds the faults of Faults.def in a shell step, whether or not bash parses it.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

#define FAULT(nodeKind, name)                                                                      \
  std::optional<Finding> find##name(const ShellScript &script, const ShellNode &node);
#include "Commands/Shell/Lint/Faults.def"

/// The mistake that starts at this node, if any.
std::optional<Finding> findMistake(const ShellScript &script, const ShellNode &node);

/// Whether it only says again what the last finding says, as a closing fence does.
bool repeatsCause(ArrayRef<Finding> earlier, const Finding &mistake);

/// For a script that does not parse: the first such mistake, or else the parser's fault.
Finding explainFault(const ShellScript &script);

} // namespace dialc
