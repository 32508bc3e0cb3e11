#include "Session/Consent.h"

#include "IR/Consent.h"
#include "Session/Answers.h"
#include "Session/Reachability.h"

namespace dialc {
namespace {

constexpr std::string_view readOnly = "read-only";

/// Whether a block can start from the proposal's yes, with no other decision between.
bool gatesBlock(const Graph &graph, NodeId proposal) {
  auto follows = [&](const Yield &yield) {
    return yield.node == proposal ? yield.when.side == Side::Positive
                                  : !asksForDecision(graph[yield.node]);
  };
  return Reachability(graph).reaches(proposal, follows,
                                     [&](NodeId node) { return bool(graph[node].steps); });
}

} // namespace

/// Any name of a built-in env counts, and `mcp` covers each `mcp:NAME`.
bool Consent::isAllowed(StringRef env) const {
  return llvm::any_of(*options.allowed.envs, [&](const std::string &name) {
    return name != readOnly && (mainEnvName(name) == env || (name == "mcp" && isMcpEnv(env)));
  });
}

bool Consent::isAllowedAsReadOnly(NodeId node) const {
  std::optional<Call> call = callOf(graph, node);
  if (!call || !options.allowed.envs || !options.allowed.envs->contains(readOnly))
    return false;
  const HostAction *action = findAction(options.host.get(), call->action, serverOf(graph[node]));
  const JsonValue *hints = action ? action->tool.find("annotations") : nullptr;
  return hints && isTrue(hints->find("readOnlyHint"));
}

bool Consent::allowsProposal(NodeId proposal) const {
  Call call = *callOf(graph, proposal);
  return (options.allowed.actions.contains(std::string_view(call.action)) ||
          isAllowedAsReadOnly(proposal)) &&
         options.route(call.action) != ActionRoute::None && !call.hasCards &&
         !gatesBlock(graph, proposal);
}

BlockTask Consent::requestFor(NodeId block) const {
  BlockTask task{block, record.stepsToRun(block)};
  if (options.dryRun || !options.allowed.envs)
    return task;
  if (auto found = granted.find(block);
      found != granted.end() && found->second == valuesShownBy(block))
    return task;
  bool mayDestroy = options.allowed.destructive || isConfirmed(block);
  std::set<std::string> lacking;
  for (NodeId step : task.steps) {
    if (isAllowedAsReadOnly(step))
      continue;
    bool isUnlisted = !isAllowed(graph.envName(step));
    bool isUnconfirmed = !mayDestroy && binder.isDestructive(step);
    if (isUnlisted || isUnconfirmed)
      lacking.insert(graph.envName(step).str());
    task.hasUnlistedEnv |= isUnlisted;
    task.isDestructive |= isUnconfirmed;
  }
  task.envs.assign(lacking.begin(), lacking.end());
  return task;
}

std::string Consent::valuesShownBy(NodeId block) const {
  std::string shown;
  for (NodeId step : graph.stepsOf(block))
    for (const NamedValue &value : binder.preview(step, /*withOwnBlock=*/false))
      shown += value.name + value.json;
  return shown;
}

bool Consent::isConfirmed(NodeId node) const {
  return llvm::any_of(graph.observesOf(node),
                      [&](const Observe &observe) { return confirmed[observe.event]; });
}

void Consent::noteResolution(NodeId node, const Resolution &resolution) {
  bool followsYes = isConfirmed(node);
  bool wasAsked = !resolution.action || !resolution.action->isUnasked;
  forEachFired(graph, node, resolution.outcome, [&](const Yield &yield) {
    confirmed[yield.event] = followsYes || (wasAsked && isConsent(graph, yield));
  });
}

NodeId Consent::findAccepted() const {
  for (NodeId act : graph.outer().nodes)
    if (graph[act].isProposal && record.nodes[act].answer)
      return act;
  return {};
}

NodeId Consent::findYes() const {
  for (const auto &[node, resolution] : record.resolutions)
    if (isYes(graph[node], resolution))
      return node;
  return findAccepted();
}

NodeId Consent::findYesInForce() const {
  const Scheduler &scheduler = record.scheduler;
  auto mayFire = [&](const Yield &yield) {
    return scheduler.hasFired(yield.event) || scheduler.mayStillResolve(yield.node);
  };
  auto mayStillAct = [&](NodeId node) {
    return (graph[node].steps || graph[node].isProposal) && scheduler.mayStillResolve(node);
  };
  Reachability search(graph);
  for (const auto &[node, resolution] : record.resolutions)
    if (isYes(graph[node], resolution) && search.reaches(node, mayFire, mayStillAct))
      return node;
  return findAccepted();
}

} // namespace dialc
