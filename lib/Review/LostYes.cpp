#include "Review/LostYes.h"

#include "Analysis/Facts/Gates.h"
#include "Review/Needs.h"

namespace dialc {
namespace {

bool isYes(const Graph &graph, const Gate &gate) {
  return !graph[gate.question].takesText() && gate.when.side == Side::Positive;
}

/// It has no question if the new envelope has no such answer.
Gate partnerOf(const Gate &gate, const Graph &before, const Graph &after, NodeId question) {
  if (!question || after[question].askType != before[gate.question].askType)
    return {};
  if (!gate.when.option)
    return {question, gate.when};
  for (OptionId option : after[question].options)
    if (after[option].value == before[gate.when.option].value)
      return {question, conditionOf(after, option)};
  return {};
}

/// For each old block, the new commands that do its work: its partner, and its steps that are now
/// in another block, with the same command or the same id.
Table<Node, SmallVector<NodeId, 1>> heirsOf(const Meaning &before, const Meaning &after,
                                            const Matching &matching) {
  auto commandOf = [](const NodeMeaning &step) {
    std::string command;
    for (StringRef name : {textField, StringRef("action"), StringRef("arguments")})
      if (auto field = step.fields.find(name); field != step.fields.end())
        command += field->second + '\0';
    return command;
  };
  Table<Node, SmallVector<NodeId, 1>> heirs(before.nodes.size());
  for (NodeId act : before.graph.outer().nodes)
    if (before.graph[act].steps && matching.newOf[act])
      heirs[act].push_back(matching.newOf[act]);
  std::map<std::string, NodeId> byCommand;
  std::map<StringRef, NodeId> byId;
  for (NodeId step : before.graph.allSteps())
    if (!matching.newOf[step]) {
      byCommand.emplace(commandOf(before.nodes[step]), before.graph.blockOf(step));
      byId.emplace(before.graph[step].id(), before.graph.blockOf(step));
    }
  byId.erase("");
  for (NodeId step : after.graph.allSteps()) {
    if (matching.oldOf[step])
      continue;
    if (auto same = byCommand.find(commandOf(after.nodes[step])); same != byCommand.end())
      heirs[same->second].push_back(step);
    else if (auto edited = byId.find(after.graph[step].id()); edited != byId.end())
      heirs[edited->second].push_back(step);
  }
  return heirs;
}

/// A gate search can miss a need that a proof finds. A proof takes a pass over the graph, so a
/// large graph gets only a few.
class SecondOpinion {
public:
  SecondOpinion(const Graph &graph, Options given)
      : graph(graph), options(std::move(given)), proofsLeft(4 + 4000 / (graph.nodes.size() + 1)) {
    options.joinBudget = options.joinBudget.value_or(50'000 + 500 * graph.nodes.size());
  }

  bool isNeeded(NodeId command, const Gate &gate) {
    if (!gate.question || proofsLeft == 0)
      return false;
    std::optional<Outcome> outcome =
        outcomeNamed(graph, gate.question, nameOf(graph, gate.question, gate.when));
    --proofsLeft;
    return outcome && decideRule(graph, options, command, Need{gate.question, *outcome}).kind ==
                          RuleVerdict::Kind::Holds;
  }

private:
  const Graph &graph;
  Options options;
  size_t proofsLeft;
};

} // namespace

std::map<NodeId, std::vector<std::string>> findLostYeses(const Meaning &before,
                                                         const Meaning &after,
                                                         const Matching &matching,
                                                         const Options &options) {
  constexpr size_t mostNamed = 12;
  std::vector<Gate> gates = gatesOf(before.graph);
  std::erase_if(gates, [&](const Gate &gate) { return !isYes(before.graph, gate); });
  Table<Node, SmallVector<NodeId, 1>> heirs = heirsOf(before, after, matching);
  GateSearch oldSearch(before.graph);
  GateSearch newSearch(after.graph);
  SecondOpinion oldProof(before.graph, options);
  SecondOpinion newProof(after.graph, options);
  std::map<NodeId, std::vector<std::string>> lost;
  for (size_t first = 0; first < gates.size(); first += GateSearch::width) {
    ArrayRef<Gate> some = ArrayRef<Gate>(gates).drop_front(first).take_front(GateSearch::width);
    std::vector<Gate> partners;
    for (const Gate &gate : some)
      partners.push_back(partnerOf(gate, before.graph, after.graph, matching.newOf[gate.question]));
    (void)newSearch.follow(partners);
    for (NodeId block : oldSearch.follow(some))
      for (NodeId heir : heirs[block])
        for (size_t bit = 0; bit < some.size() && lost[heir].size() <= mostNamed; ++bit)
          if (!(newSearch.needsOf(after.graph.actOf(heir)) >> bit & 1) &&
              (oldSearch.needsOf(block) >> bit & 1 || oldProof.isNeeded(block, some[bit])) &&
              !newProof.isNeeded(heir, partners[bit]))
            lost[heir].push_back(lost[heir].size() < mostNamed ? nameOf(before.graph, some[bit])
                                                               : "…");
  }
  std::erase_if(lost, [](const auto &entry) { return entry.second.empty(); });
  return lost;
}

} // namespace dialc
