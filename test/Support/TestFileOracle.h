// What must hold for any test file. The property tests and the fuzzer share this.
#pragma once

#include "Testing/Tester.h"

namespace dialc {

/// The verdicts on the turn, and then those on the tests.
std::vector<FileVerdicts> testTexts(StringRef turn, StringRef tests,
                                    const TestOptions &options = {});

/// As the tests of a fixed turn, it gets a report in each format. `--update` keeps its rules and
/// its comments, and has nothing left to do a second time. Gives what went wrong, or an empty
/// string.
std::string judgeTestFile(StringRef text);

} // namespace dialc
