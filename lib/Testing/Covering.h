// What the tests of a turn reach, and the tests that they lack.
#pragma once

#include "Testing/TestRun.h"

namespace dialc {

/// To be reached are the start of each node, each outcome of an act that has several, and each
/// failure of a step that another step waits for. What no test can reach does not count.
class Covering {
public:
  explicit Covering(const TestSubject &subject) : subject(subject), graph(subject.graph) {}

  void note(const TestRun &run);
  Coverage measure() const;
  /// Each is a `[[test]]` whose name is none of `names`. Notes their runs.
  std::vector<std::string> writeLackingTests(Names names);

private:
  struct Goal {
    NodeId node;
    /// Not set for the node's start.
    std::optional<Outcome> outcome;
  };
  /// A node, and the name of an outcome or nothing.
  using Mark = std::pair<NodeId, std::string>;
  struct Draft {
    std::string name;
    Scenario scenario;
    TestRun run;
    std::set<Mark> marks;
  };

  std::vector<Goal> goals() const;
  Mark markOf(const Goal &goal) const;
  std::set<Mark> marksOf(const TestRun &run) const;
  std::optional<Draft> draft(Scenario scenario) const;
  std::optional<Draft> draftFor(const Goal &goal, const Run &moves) const;
  void dropNeedless(std::vector<Draft> &drafts);

  const TestSubject &subject;
  const Graph &graph;
  /// How many runs have each.
  std::map<Mark, size_t> reached;
};

} // namespace dialc
