// The turn under test, and what the names in a test file mean in it.
#pragma once

#include "Session/Session.h"
#include "Testing/Verdict.h"

namespace dialc {

/// What the nodes have to be that a key of a test names.
struct NodeRole {
  /// "a step or a proposal"
  StringRef description;
  bool (*fits)(const Node &);
};

inline constexpr NodeRole anyNode = {"a node", [](const Node &) { return true; }};
inline constexpr NodeRole workNode = {"a step or a proposal", [](const Node &node) {
                                        return node.kind == Tag::Step || node.isProposal;
                                      }};

class TestSubject {
public:
  /// `ownEnvs` are those that the host has executors of its own for.
  TestSubject(ValidTurn turn, const Options &compiledWith, Names ownEnvs);

  /// If there is no such node in that role, this adds a failure at `range`.
  NodeId find(StringRef id, const NodeRole &role, Range range, std::vector<TestFailure> &failures);
  /// The events that the host may fire.
  std::vector<std::string> hostEvents() const;
  /// Whether the turn has a use for a value of the host's with this key. If not, this adds a
  /// failure.
  bool checkKey(StringRef key, Range range, std::vector<TestFailure> &failures);

  ValidTurn turn;
  const Graph &graph;
  const Options &compiledWith;
  /// Those of a host that carries out every action, and needs no consent.
  SessionOptions options;

private:
  NodeIndex index{graph};
  std::optional<Names> usedPaths;
};

} // namespace dialc
