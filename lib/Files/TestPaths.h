// Which test file goes with which turn, by their names.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace dialc {

bool isTestFile(StringRef path);

/// For NAME.dial-test.toml, the first that exists of NAME.dial, NAME with the other endings of DIAL
/// and WUCE, and NAME itself; or empty.
std::string turnBeside(StringRef testFile);

/// The path of the test file that `turnBeside` gives this turn for, whether it exists or not.
std::string testFileBeside(StringRef turn);

} // namespace dialc
