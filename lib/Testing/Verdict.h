// What `dialc test` has found, as data. Reports.h prints it.
#pragma once

#include "Basic/Source.h"

#include <optional>
#include <vector>

namespace dialc {

struct TestFailure {
  Range range;
  std::string message;
  std::string help;
  /// Both are TOML, or both are empty.
  std::string expected, actual;
};

struct TestVerdict {
  /// A File verdict has the faults of a test file or a turn that keep its tests from running.
  enum class Kind : uint8_t { Test, Rule, File };

  Kind kind;
  std::string name;
  Range range;
  std::vector<TestFailure> failures;
  /// For a rule that is refuted: a `[[test]]` that fails.
  std::string counterExample;
  /// Its turn has an error, which the turn's own verdict tells of.
  bool isBlocked = false;

  bool holds() const { return failures.empty() && !isBlocked; }
};

struct Coverage {
  struct Gap {
    /// The start of the node, in the turn.
    Range range;
    std::string node;
    /// Empty if no test even starts the node.
    std::string outcome;
  };

  /// How many starts and outcomes the tests reach.
  size_t reached = 0;
  std::vector<Gap> gaps;
};

/// About one test file, or one turn.
struct FileVerdicts {
  Source source;
  std::vector<TestVerdict> verdicts;
  std::optional<Coverage> coverage;
  /// `--update` has changed the text of `source`, which is still to be saved.
  bool isUpdated = false;
};

/// "did you mean 'x'?" if one of the names is near; else the names after `lead`, or nothing.
std::string suggestName(StringRef typo, ArrayRef<std::string> names, StringRef lead);

} // namespace dialc
