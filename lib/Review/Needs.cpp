#include "Review/Needs.h"

#include "Basic/Speller.h"
#include "Basic/Text.h"
#include "Review/RunFinder.h"

namespace dialc {
namespace {

std::string offerNearest(StringRef typo, ArrayRef<std::string> names) {
  StringRef near = Speller().nearest(typo, names);
  return near.empty() ? "" : "; did you mean " + quote(near) + "?";
}

} // namespace

bool Need::isMetBy(NodeId ended, const Outcome &how) const {
  return ended == node &&
         (isSame(how, outcome) || (outcome.kind == "failure" && how.kind == "timeout"));
}

Expected<NodeId> readNodeId(const Graph &graph, StringRef id) {
  if (NodeId node = NodeIndex(graph).find(id))
    return node;
  std::string message = "the turn has no node " + quote(id);
  for (NodeId step : graph.allSteps())
    if (graph[step].id() == id)
      return failure(message + "; did you mean " + quote(graph.fullId(step)) + "?");
  std::vector<std::string> ids;
  for (NodeId node : graph.allNodes())
    ids.push_back(graph.fullId(node));
  return failure(message + offerNearest(id, ids));
}

Expected<Need> readNeed(const Graph &graph, StringRef text) {
  StringRef id = trimBlanks(text.split('=').first);
  StringRef name = trimBlanks(text.split('=').second);
  if (id.empty() || name.empty())
    return failure(quote(text) + " is not NODE=OUTCOME, as in 'go=yes' or 'build=success'");
  Expected<NodeId> node = readNodeId(graph, id);
  if (!node)
    return node.takeError();
  // As in an answer, an option's value goes before an outcome's name.
  for (const std::string &spelling : {"choice:" + name.str(), name.str()})
    if (std::optional<Outcome> outcome = outcomeNamed(graph, *node, spelling))
      return Need{*node, *outcome};
  std::vector<std::string> names;
  for (const Outcome &outcome : outcomesOf(graph, *node))
    names.emplace_back(outcome.condition.option ? graph[outcome.condition.option].value
                                                : outcome.kind);
  std::string offer = offerNearest(name, names);
  return failure(graph.describe(*node) + " has no outcome " + quote(name) +
                 (offer.empty() ? "; it has " + shorten(listOf(names, "and"), 200) : offer));
}

std::string nameOf(const Graph &graph, const Need &need) {
  return graph.fullId(need.node) + "=" + nameOf(graph, need.outcome);
}

FoundRun findRun(const Graph &graph, const Options &options, NodeId node,
                 std::optional<Outcome> outcome) {
  return RunFinder(graph, options, {node, outcome}).find();
}

RuleVerdict decideRule(const Graph &graph, const Options &options, NodeId node,
                       ArrayRef<Need> needs) {
  FoundRun::Kind start = findRun(graph, options, node).kind;
  if (start == FoundRun::Kind::Impossible)
    return {RuleVerdict::Kind::NeverStarts};
  bool isDecided = start == FoundRun::Kind::Found;
  for (const Need &need : needs) {
    RunFinder finder(graph, options, {.node = node, .avoided = need});
    FoundRun found = finder.find();
    if (found.kind == FoundRun::Kind::Found)
      return {RuleVerdict::Kind::Broken, need, finder.playOn(found.run)};
    isDecided &= found.kind == FoundRun::Kind::Impossible;
  }
  return {isDecided ? RuleVerdict::Kind::Holds : RuleVerdict::Kind::Undecided};
}

} // namespace dialc
