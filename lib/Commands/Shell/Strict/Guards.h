// Makes a script strict: under `bashFlags`, a command that fails and is not tested ends it.
//
// A guard gives a status, on which bash's `-e` then acts; within a word, where no status counts, it
// exits if `-e` would. So wherever `-e` is off or ignored, as after `set +e` or in a function that
// `if` calls, the script is plain bash.
#pragma once

#include "Commands/Shell/Parse/Tree.h"

namespace dialc {

struct GuardedScript {
  /// Each line of the script is on the line of the same number.
  std::string text;
  bool handsOnDirectory;
};

/// Shell code on one line, without its comments. Each comment needs a line of its own.
std::string onOneLine(StringRef code);

/// The script must have parsed, and have no slots.
GuardedScript addGuards(const ShellScript &script);

} // namespace dialc
