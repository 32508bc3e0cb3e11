// What an envelope means, with no layout, no order of nodes and no names of events.
#pragma once

#include "IR/Graph.h"

#include <map>

namespace dialc {

/// An outcome of a node; or, with no node, an event of the host's.
struct Origin {
  NodeId node;
  std::string name;

  bool operator==(const Origin &) const = default;
  bool operator<(const Origin &other) const {
    return std::tie(node, name) < std::tie(other.node, other.name);
  }
};

/// An event, known only by what can fire it.
struct Trigger {
  /// They are sorted, and each stands once.
  std::vector<Origin> origins;
};
using TriggerId = Id<Trigger>;

/// The field that holds a node's prose or command.
constexpr StringRef textField = "text";
/// The field that says where the values in a node's texts come from.
constexpr StringRef valuesField = "values";

struct NodeMeaning {
  /// All but its id and its events, by name. An attribute that is left out has its default.
  std::map<std::string, std::string, std::less<>> fields;
  /// It starts once all of these have fired.
  SmallVector<TriggerId, 2> condition;
  /// Its failure is recovered once fallbacks have fired all of these. With none, it never is.
  SmallVector<TriggerId, 2> recovery;
  /// Most of what can start the node has a lower stage.
  uint32_t stage = 0;
};

struct Meaning {
  explicit Meaning(const Graph &graph);

  /// "go=yes build=success|retry=success".
  std::string describe(ArrayRef<TriggerId> all) const;

  const Graph &graph;
  Table<Node, NodeMeaning> nodes;
  Table<Trigger> triggers;
};

} // namespace dialc
