#include "Review/Matching.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringMap.h"

#include <set>
#include <unordered_map>

namespace dialc {
namespace {

using llvm::hash_combine;
/// Hashes are added up where order must not count.
using Hash = size_t;
using Hashes = Table<Node, Hash>;

std::vector<NodeId> byStage(const Meaning &meaning, IdRange<Node> range) {
  std::vector<NodeId> nodes;
  for (NodeId node : range)
    nodes.push_back(node);
  llvm::stable_sort(
      nodes, [&](NodeId a, NodeId b) { return meaning.nodes[a].stage < meaning.nodes[b].stage; });
  return nodes;
}

/// The ties between nodes and triggers that point one way, each with a hash of its kind.
struct Ties {
  explicit Ties(const Meaning &meaning)
      : ofNode(meaning.nodes.size()), ofTrigger(meaning.triggers.size()) {}

  Table<Node, SmallVector<std::pair<TriggerId, Hash>, 2>> ofNode;
  Table<Trigger, SmallVector<std::pair<NodeId, Hash>, 1>> ofTrigger;
};

/// Mixes into each node's hash those of the nodes that it is tied to. It goes a stage at a time, so
/// that one pass carries a difference along a whole chain, whatever the order of the file.
void spread(const Meaning &meaning, ArrayRef<NodeId> order, const Ties &ties, Hashes &hashes) {
  Table<Trigger, std::optional<Hash>> known(meaning.triggers.size());
  auto hashOf = [&](TriggerId trigger) {
    if (!known[trigger]) {
      known[trigger] = 0;
      for (auto [node, kind] : ties.ofTrigger[trigger])
        *known[trigger] += hash_combine(node ? hashes[node] : 0, kind);
    }
    return *known[trigger];
  };
  while (!order.empty()) {
    ArrayRef<NodeId> stage = order.take_while(
        [&](NodeId node) { return meaning.nodes[node].stage == meaning.nodes[order[0]].stage; });
    order = order.drop_front(stage.size());
    std::vector<Hash> sums(stage.size());
    for (auto [node, sum] : llvm::zip(stage, sums))
      for (auto [trigger, kind] : ties.ofNode[node])
        sum += hash_combine(hashOf(trigger), kind);
    for (auto [node, sum] : llvm::zip(stage, sums))
      hashes[node] = hash_combine(hashes[node], sum);
  }
}

void addSteps(const Graph &graph, Hashes &hashes) {
  for (NodeId step : graph.allSteps())
    hashes[graph.blockOf(step)] += hash_combine(hashes[step]);
}

Hashes contentsOf(const Meaning &meaning) {
  Hashes contents(meaning.nodes.size());
  for (NodeId node : meaning.graph.allNodes()) {
    contents[node] = hash_combine(meaning.graph[node].kind);
    for (const auto &[name, value] : meaning.nodes[node].fields)
      contents[node] = hash_combine(contents[node], name, value);
  }
  addSteps(meaning.graph, contents);
  return contents;
}

/// A node's shape is its content, and that of all around it. It tells nodes of equal content apart.
Hashes shapesOf(const Meaning &meaning, Hashes shapes) {
  Ties causes(meaning);
  Ties effects(meaning);
  for (NodeId node : meaning.graph.allNodes()) {
    shapes[node] = hash_combine(shapes[node], meaning.graph[node].id());
    const NodeMeaning &own = meaning.nodes[node];
    for (auto [list, kind] : {std::pair(&own.condition, 0), std::pair(&own.recovery, 1)})
      for (TriggerId trigger : *list) {
        causes.ofNode[node].emplace_back(trigger, kind);
        effects.ofTrigger[trigger].emplace_back(node, kind);
      }
  }
  for (TriggerId trigger : IdRange<Trigger>(0, meaning.triggers.size()))
    for (const Origin &origin : meaning.triggers[trigger].origins) {
      causes.ofTrigger[trigger].emplace_back(origin.node, hash_combine(origin.name));
      if (origin.node && !effects.ofTrigger[trigger].empty())
        effects.ofNode[origin.node].emplace_back(trigger, hash_combine(origin.name));
    }
  std::vector<NodeId> forward = byStage(meaning, meaning.graph.allNodes());
  std::vector<NodeId> backward(forward.rbegin(), forward.rend());
  for (int round = 0; round < 2; ++round) {
    spread(meaning, forward, causes, shapes);
    spread(meaning, backward, effects, shapes);
    addSteps(meaning.graph, shapes);
  }
  return shapes;
}

/// One of the two envelopes.
struct Version {
  explicit Version(const Meaning &meaning)
      : meaning(meaning), graph(meaning.graph), contents(contentsOf(meaning)),
        shapes(shapesOf(meaning, contents)) {}

  const Meaning &meaning;
  const Graph &graph;
  Hashes contents, shapes;
};

/// Hashes conditions in terms of the new envelope's nodes.
class ConditionHasher {
public:
  /// `newOf` is null for the new envelope itself.
  ConditionHasher(const Meaning &meaning, const Table<Node, NodeId> *newOf)
      : meaning(meaning), newOf(newOf) {}

  Hash operator()(NodeId node) {
    std::set<Hash> clauses;
    for (TriggerId trigger : meaning.nodes[node].condition) {
      auto [entry, isNew] = known.try_emplace(trigger.index);
      for (const Origin &origin :
           isNew ? ArrayRef<Origin>(meaning.triggers[trigger].origins) : ArrayRef<Origin>())
        entry->second += hash_combine(
            (origin.node && newOf ? (*newOf)[origin.node] : origin.node).index, origin.name);
      clauses.insert(entry->second);
    }
    return llvm::hash_combine_range(clauses.begin(), clauses.end());
  }

private:
  const Meaning &meaning;
  const Table<Node, NodeId> *newOf;
  std::unordered_map<uint32_t, Hash> known;
};

class Matcher {
public:
  Matcher(const Meaning &older, const Meaning &newer)
      : before(older), after(newer),
        result{Table<Node, NodeId>(older.nodes.size()), Table<Node, NodeId>(newer.nodes.size())} {}

  Matching run() {
    matchScope(before.graph.outer(), after.graph.outer());
    for (NodeId act : before.graph.outer().nodes)
      if (NodeId partner = result.newOf[act]; partner && before.graph[act].steps)
        matchScope(before.graph[before.graph[act].steps], after.graph[after.graph[partner].steps]);
    return std::move(result);
  }

private:
  using Key = function_ref<Hash(const Version &, NodeId)>;
  enum class Takes : uint8_t { AnyCondition, SameCondition };

  void pair(NodeId older, NodeId newer) {
    result.newOf[older] = newer;
    result.oldOf[newer] = older;
  }

  void matchScope(const Scope &older, const Scope &newer) {
    oldLeft = byStage(before.meaning, older.nodes);
    newLeft = byStage(after.meaning, newer.nodes);
    matchIds();
    matchBy([](const Version &in, NodeId node) { return in.shapes[node]; }, Takes::AnyCondition);
    matchBy([](const Version &in, NodeId node) { return in.contents[node]; }, Takes::AnyCondition);
    // Equal ids are matched by now, so this key pairs only nodes that have none.
    matchBy(
        [](const Version &in, NodeId node) -> Hash {
          return hash_combine(in.graph[node].kind, in.graph[node].id());
        },
        Takes::SameCondition);
    matchLastOfEachKind();
  }

  void dropMatched() {
    std::erase_if(oldLeft, [&](NodeId node) { return bool(result.newOf[node]); });
    std::erase_if(newLeft, [&](NodeId node) { return bool(result.oldOf[node]); });
  }

  void matchIds() {
    llvm::StringMap<NodeId> ids;
    for (NodeId node : newLeft)
      if (!after.graph[node].id().empty())
        ids[after.graph[node].id()] = node;
    for (NodeId node : oldLeft)
      if (NodeId other = ids.lookup(before.graph[node].id());
          other && !result.oldOf[other] && after.graph[other].kind == before.graph[node].kind)
        pair(node, other);
    dropMatched();
  }

  /// Among nodes with one key, a node prefers one that follows the partners of what it follows.
  void matchBy(Key keyOf, Takes takes) {
    if (oldLeft.empty() || newLeft.empty())
      return;
    ConditionHasher oldCondition(before.meaning, &result.newOf);
    ConditionHasher newCondition(after.meaning, nullptr);
    // The last of each list is the first in the flow.
    std::unordered_map<Hash, std::vector<NodeId>> candidates;
    for (NodeId node : llvm::reverse(newLeft)) {
      candidates[hash_combine(keyOf(after, node), newCondition(node))].push_back(node);
      if (takes == Takes::AnyCondition)
        candidates[keyOf(after, node)].push_back(node);
    }
    for (NodeId node : oldLeft) {
      Hash key = keyOf(before, node);
      for (Hash each : {Hash(hash_combine(key, oldCondition(node))), key})
        for (auto found = candidates.find(each);
             found != candidates.end() && !found->second.empty() && !result.newOf[node];
             found->second.pop_back())
          if (NodeId other = found->second.back();
              !result.oldOf[other] && after.graph[other].kind == before.graph[node].kind)
            pair(node, other);
    }
    dropMatched();
  }

  void matchLastOfEachKind() {
    std::map<Tag, std::pair<std::vector<NodeId>, std::vector<NodeId>>> kinds;
    for (NodeId node : oldLeft)
      kinds[before.graph[node].kind].first.push_back(node);
    for (NodeId node : newLeft)
      kinds[after.graph[node].kind].second.push_back(node);
    for (const auto &[older, newer] : llvm::make_second_range(kinds))
      if (older.size() == 1 && newer.size() == 1 &&
          (before.graph[older[0]].id().empty() || after.graph[newer[0]].id().empty()))
        pair(older[0], newer[0]);
  }

  Version before, after;
  Matching result;
  /// The nodes of the present scopes that have no partner yet, by stage.
  std::vector<NodeId> oldLeft, newLeft;
};

} // namespace

Matching match(const Meaning &before, const Meaning &after) { return Matcher(before, after).run(); }

} // namespace dialc
