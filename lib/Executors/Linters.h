// Runs ShellCheck and pyflakes on the scripts of steps, many to a process.
#pragma once

#include "Basic/Failure.h"
#include "Frontend/Linting.h"

namespace dialc {

/// Lets `linting` gather the scripts of the linter's env. It is an error if no linter has the name,
/// or if its program is not on the PATH.
Error addLinter(StringRef name, Linting &linting);

/// Fills in the findings, with up to `jobs` processes at once; 0 means one for each core.
Error runLinters(Linting &linting, unsigned jobs);

} // namespace dialc
