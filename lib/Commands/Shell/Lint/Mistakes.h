// Finds what is no shell command although it stands in a shell step, whether or not bash parses it:
// a Markdown fence, an end tag, a placeholder, a prompt, a SQL statement or an HTTP request.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

/// The mistake that starts at this node, if any.
std::optional<Finding> findMistake(const ShellScript &script, const ShellNode &node);

/// Whether it only says again what the last finding says, as a closing fence does.
bool repeatsCause(ArrayRef<Finding> earlier, const Finding &mistake);

/// For a script that does not parse: the first such mistake, or else the parser's fault.
Finding explainFault(const ShellScript &script);

} // namespace dialc
