// Random turns, with their meaning worked out apart from dialc.
#pragma once

#include <random>
#include <set>
#include <string>
#include <vector>

namespace dialc {

using Random = std::mt19937;

inline size_t below(Random &random, size_t limit) { return random() % limit; }

template <typename List> const auto &anyOf(Random &random, const List &list) {
  return list[below(random, std::size(list))];
}

struct ModelNode {
  std::string id;
  /// Each is a name, or two with a `|` between them.
  std::vector<std::string> observes;
  /// Each outcome's name, and the events that it fires.
  std::vector<std::pair<std::string, std::vector<std::string>>> outcomes;
};

struct ModelTurn {
  std::string markup;
  std::vector<ModelNode> nodes;

  /// Calls `visit` with each way to choose one outcome for every node.
  template <typename Visit> void forEachChoice(Visit visit) const {
    std::vector<size_t> choice(nodes.size());
    for (size_t digit = 0; digit < nodes.size();) {
      visit(choice);
      for (digit = 0; digit < nodes.size() && ++choice[digit] == nodes[digit].outcomes.size();
           ++digit)
        choice[digit] = 0;
    }
  }

  std::set<std::string> startedBy(const std::vector<size_t> &choice) const;
};

/// A few acts over a few names, so that joins, shared names and cycles are common. With `repeats`,
/// some have `until`, which `startedBy` does not know.
ModelTurn randomTurn(Random &random, size_t mostNodes, bool repeats = false);

/// Text made of the pieces that quoting and layout get wrong.
std::string awkwardText(Random &random);

/// The text with every character that markup gives a meaning to as a numeric reference.
std::string asReferences(const std::string &text);

} // namespace dialc
