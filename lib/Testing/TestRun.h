// Plays a scenario on a session, with no step run, and notes what the turn does.
#pragma once

#include "Testing/Scenario.h"

namespace dialc {

struct TestRun {
  /// A node has started or ended, or the host has fired an event.
  std::vector<LogEntry> log;
  /// Each node stands once, where it first came.
  std::vector<NodeId> starts, runs;
  /// One for each round of the node. Arguments and values are JSON objects.
  std::map<NodeId, std::vector<std::string>> texts, arguments, values;
  /// How often each node took an answer or a result.
  std::map<NodeId, size_t> answersTaken, resultsTaken;
  Status status = Status::Ok;
  /// Why it is not `ok`.
  std::string statusReason;
  /// Why each node that did not start or run did not.
  std::map<NodeId, std::string> obstacles;
  /// What the session refused of the scenario. The run then says nothing about the turn.
  std::vector<TestFailure> refusals;
};

/// `place` is where a failure points that has no better one.
TestRun play(const TestSubject &subject, const Scenario &scenario, Range place = {});

/// Adds a failure for each answer and result that the run did not take.
void reportUnused(const Graph &graph, const Scenario &scenario, const TestRun &run,
                  std::vector<TestFailure> &failures);

/// Removes those, and what goes without saying: a round that repeats the last, and a success.
void dropUnused(Scenario &scenario, const TestRun &run);

} // namespace dialc
