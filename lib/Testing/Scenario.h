// What a test gives its turn: values, events, answers and results.
#pragma once

#include "Review/Needs.h"
#include "Testing/Subject.h"
#include "Testing/Toml.h"

namespace dialc {

struct Scenario {
  /// Each range is a place in the test file.
  struct HostValue {
    std::string key, json;
    Range range;
  };
  /// An event's name, or an answer as `readAnswer` takes it.
  struct Text {
    std::string text;
    Range range;
    bool operator==(const Text &) const = default;
  };
  struct Result {
    bool ok = true;
    bool timedOut = false;
    std::optional<std::string> output;
    Range range;
    bool operator==(const Result &) const = default;
  };

  std::vector<HostValue> values;
  std::vector<Text> events;
  /// A node that repeats takes these in order, and then keeps the last.
  std::map<NodeId, std::vector<Text>> answers;
  std::map<NodeId, std::vector<Result>> results;
};

/// Adds a failure for each name that the turn lacks, and each answer that its question cannot take.
Scenario readScenario(TestSubject &subject, const TomlValue &test,
                      std::vector<TestFailure> &failures);

/// The scenario in which the host makes these moves. It gives no text and no output.
Scenario scenarioOf(const Graph &graph, const Run &moves);
/// Gives each question that has no answer its first one.
Scenario withAllAnswered(const Graph &graph, Scenario scenario);

/// The start of a `[[test]]`, for a scenario with no values and no outputs.
std::string writeScenario(const Graph &graph, StringRef name, const Scenario &scenario);

} // namespace dialc
