// What a session takes from its host before it begins, and whether the turn can then run there.
#include "Basic/Text.h"
#include "Session/Session.h"
#include "Syntax/Json.h"

namespace dialc {
namespace {

Error staleYes(const Graph &graph, NodeId yes, StringRef changed) {
  return failure(graph.describe(yes) + " was answered while " + changed +
                 " had another value, and a yes holds only for the values it was given under");
}

} // namespace

Error Session::checkChange(StringRef key) const {
  if (NodeId yes = consent.findYes())
    return staleYes(graph, yes, quote(key));
  // A question could show what was made of the old value, and its command get the new one.
  if (llvm::any_of(graph.nodes, asksForDecision))
    for (NodeId node : graph.allNodes())
      if ((graph[node].kind == Tag::Declare || graph[node].kind == Tag::Step) &&
          scheduler.stateOf(node) == State::Resolved && !declaresArguments(graph, node) &&
          binding.usesKey(node, key))
        return failure(graph.describe(node) + " has used " + quote(key) +
                       " already, with another value");
  return Error::success();
}

Error Session::set(StringRef key, StringRef json, bool isSecret) {
  if (key.empty() || checkJson(json))
    return failure("a value needs a key, and must be JSON");
  Value value{compactJson(json)};
  if (Error error = given.isChangedBy(key, value.json) ? checkChange(key) : Error::success())
    return error;
  if (isSecret || given.needsDigest(key, value.json))
    if (Error error = useSettings({{"'" + key.str() + "'", value.json}}))
      return error;
  if (isSecret)
    for (const std::string &member : values.referencedMembers(key, value.json))
      options.secrets.add(key, member);
  if (isSecret || !given.has(key, value.json))
    commit({isSecret ? Type::Secret : Type::Set, {}, key.str(), {{}, std::move(value)}});
  else
    // The true value replaces the masked form that the log had.
    values.context.set(key, std::move(value), true);
  return Error::success();
}

Error Session::useSettings(const HostSettings &settings) {
  // With no question that takes a yes, nothing will be compared.
  if (llvm::none_of(graph.nodes, asksForDecision))
    return Error::success();
  if (std::string changed = given.findChangedSetting(settings); !changed.empty())
    if (NodeId yes = consent.findYesInForce())
      return staleYes(graph, yes, changed);
  if (std::string digests = given.newDigestsOf(settings); !digests.empty())
    commit({.type = Type::Settings, .resolution = {.value = {std::move(digests)}}});
  return Error::success();
}

std::optional<Refusal> Session::findRefusal(function_ref<Error(NodeId)> checkStep) const {
  for (NodeId step : graph.allSteps())
    if (Error error = scheduler.mayStillRun(step) ? checkStep(step) : Error::success())
      return Refusal{graph.describe(step) + " " + llvm::toString(std::move(error))};

  // A turn that is under way goes on: such an ask sets no key, and such a proposal waits.
  for (NodeId act : isReplayed ? IdRange<Node>() : graph.outer().nodes) {
    const Node &node = graph[act];
    if (node.kind == Tag::Ask && keySetBy(act) != node.contextKey())
      return Refusal{graph.describe(act) + " has the context-key " + quote(node.contextKey()) +
                     ", and only the host gives that key a value"};
    if (nodes[act].isActionable && options.route(actionOf(node)) == ActionRoute::None)
      return Refusal{graph.describe(act) + " proposes " + quote(actionOf(node)) +
                         " and an act observes its success, but nothing can carry it out",
                     Refusal::Lack::Carrier};
  }

  for (NodeId step : options.dryRun ? IdRange<Node>() : graph.allSteps()) {
    if (!scheduler.mayStillRun(step))
      continue;
    if (std::string name = binding.findUnsetValue(step); !name.empty())
      return Refusal{graph.describe(step) + " uses " + name + ", which nothing sets",
                     name[0] == '$' ? Refusal::Lack::Variable : Refusal::Lack::Reference};
    if (StringRef key = given.findLostSecret(step); !key.empty())
      return Refusal{graph.describe(step) + " uses " + quote(key) +
                         ", which was a secret of an earlier run",
                     Refusal::Lack::Variable};
  }
  return std::nullopt;
}

} // namespace dialc
