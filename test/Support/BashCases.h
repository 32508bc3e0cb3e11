// Tables of shell scripts, in which each row is a test with a name of its own.
#pragma once

#include "Support/Bash.h"

#include <gtest/gtest.h>

namespace dialc {

struct ShellCase {
  const char *name;
  const char *script;
  /// What it must print, or what its message must hold.
  const char *expected = "";
  /// The value of `{{v}}`, `{{n}}` and `$DIAL_V`.
  const char *value = "";
};

inline std::ostream &operator<<(std::ostream &out, const ShellCase &row) {
  return out << row.script;
}

using ShellCaseTest = testing::TestWithParam<ShellCase>;

} // namespace dialc

/// Runs the tests of `suite` on each row that follows.
#define SHELL_CASES(group, suite, ...)                                                             \
  INSTANTIATE_TEST_SUITE_P(group, suite, testing::ValuesIn(std::vector<ShellCase>{__VA_ARGS__}),   \
                           [](const auto &row) { return row.param.name; })
