// Compares what a test expects with what its run did, and writes what a run did as expectations.
#pragma once

#include "Testing/TestRun.h"

namespace dialc {

struct Mismatch {
  /// The test's `starts`, `shows` or the like.
  const TomlValue *expectation;
  /// For a table by node, the member that is wrong; else null.
  const TomlValue *entry;
  /// The TOML that would be right; empty if the entry would have to go.
  std::string correction;
  std::vector<TestFailure> failures;
};

std::vector<Mismatch> findMismatches(TestSubject &subject, const TomlValue &test,
                                     const TestRun &run);

/// The ids of the nodes, as an array.
std::string writeIds(const Graph &graph, ArrayRef<NodeId> nodes);

/// The lines of a test that expects this run. A text is among them only if a value went into it,
/// so that a change of wording breaks few tests.
std::string writeExpectations(const Graph &graph, const TestRun &run);

} // namespace dialc
