#include "Testing/Subject.h"

#include "IR/ContextKeys.h"

namespace dialc {

TestSubject::TestSubject(ValidTurn turn, const Options &compiledWith, Names ownEnvs)
    : turn(turn), graph(turn.graph()), compiledWith(compiledWith),
      options{.ownEnvs = std::move(ownEnvs),
              .host = compiledWith.host,
              .routeOf = [](StringRef) { return ActionRoute::Executor; },
              .dryRun = true,
              .bindsGivenValues = true} {}

NodeId TestSubject::find(StringRef id, const NodeRole &role, Range range,
                         std::vector<TestFailure> &failures) {
  NodeId node = index.find(id);
  if (node && role.fits(graph[node]))
    return node;
  std::vector<std::string> ids, ownSteps;
  for (NodeId other : graph.allNodes())
    if (role.fits(graph[other]))
      (node && graph.blockOf(other) == node ? ownSteps : ids).push_back(graph.fullId(other));
  if (!node)
    failures.push_back(
        {range, "no node has the id " + quote(id), suggestName(id, ids, "there are")});
  else
    failures.push_back({range, graph.describe(node) + " is not " + role.description.str(),
                        ownSteps.empty() ? suggestName("", ids, "this key takes")
                                         : suggestName("", ownSteps, "name its steps:")});
  return {};
}

std::vector<std::string> TestSubject::hostEvents() const {
  std::vector<std::string> names;
  for (EventId event : graph.outer().events)
    if (graph[event].external)
      names.push_back(graph[event].name.str());
  return names;
}

bool TestSubject::checkKey(StringRef key, Range range, std::vector<TestFailure> &failures) {
  if (!usedPaths) {
    usedPaths.emplace();
    ValueNames names(graph);
    for (NodeId node : graph.allNodes()) {
      if (!graph[node].contextKey().empty())
        usedPaths->insert(graph[node].contextKey().str());
      forEachText(graph[node], [&](const Item &element, StringRef text) {
        for (const ValueReference &reference : names.referencesIn(node, element, text))
          if (!reference.node)
            usedPaths->insert(reference.path.str());
      });
    }
  }
  auto startsWithKey = [&](StringRef path) {
    return membersAfterKey(path, key) || variableFor(path) == variableFor(key);
  };
  if (llvm::any_of(*usedPaths, startsWithKey))
    return true;
  Session session(turn, options);
  if (llvm::any_of(graph.allSteps(),
                   [&](NodeId step) { return session.binder().usesKey(step, key); }))
    return true;
  Names keys;
  for (StringRef path : *usedPaths)
    keys.insert(path.take_front(path.find_first_of(".[")).str());
  failures.push_back({range, "the turn uses no value " + quote(key),
                      suggestName(key, std::vector(keys.begin(), keys.end()), "it uses")});
  return false;
}

} // namespace dialc
