// `dialc test` for one turn and its test files. It opens no file, and runs no step.
#pragma once

#include "Frontend/Compilation.h"
#include "Session/Options.h"
#include "Testing/TestFile.h"

namespace dialc {

struct TestOptions {
  /// Only the tests and rules whose names hold this are looked at, and `update` adds no test.
  std::string filter;
  /// Rewrites the expectations that fail, and adds tests to the first file until all is covered.
  bool update = false;
  bool coverage = false;
  /// The envs that the host has executors of its own for.
  Names ownEnvs;
};

/// The turn was compiled with `settings`, and with `keysSetBy(files)` as supplied keys. Gives the
/// verdicts on the turn itself, and then those on each file.
std::vector<FileVerdicts> testTurn(const Compilation &turn, const Settings &settings,
                                   std::vector<TestFile> files, const TestOptions &options);

/// For a file whose turn cannot be read: its own faults, or else this one.
FileVerdicts rejectTestFile(const TestFile &file, TestFailure fault);

} // namespace dialc
