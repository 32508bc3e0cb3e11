#include "Session/Record.h"

namespace dialc {

StringRef nameOf(Status status) {
  return status == Status::Ok ? "ok" : (status == Status::Failed ? "failed" : "waiting");
}

std::vector<NodeId> Record::skipped() const {
  std::vector<NodeId> found;
  for (const Scope &scope : graph.scopes)
    if (!scope.block || scheduler.stateOf(scope.block) > Scheduler::State::Ready)
      llvm::copy_if(scope.nodes, std::back_inserter(found),
                    [&](NodeId node) { return scheduler.stateOf(node) == Scheduler::State::Idle; });
  return found;
}

std::vector<StringRef> Record::missing(NodeId node) const {
  if (scheduler.startsWithProposal(node))
    return missing(NodeId(node.index - 1));
  std::vector<StringRef> names;
  for (const Observe &observe : graph.observesOf(node))
    if (!scheduler.hasFired(observe.event))
      names.push_back(graph[observe.event].name);
  return names;
}

std::vector<NodeId> Record::waiting() const {
  std::vector<NodeId> found;
  for (NodeId node : graph.allNodes()) {
    NodeId block = graph.blockOf(node);
    if (scheduler.isPending(node) &&
        (graph[node].kind != Tag::Suggest || nodes[node].isActionable) &&
        (nodes[block ? block : node].phase == Phase::Permitted) == bool(block))
      found.push_back(node);
  }
  return found;
}

Status Record::status() const {
  auto isFailing = [&](NodeId act) {
    return graph[act].steps && scheduler.stateOf(act) == Scheduler::State::Running &&
           !failures(graph[act].steps).empty();
  };
  if (stopped || !failures(ScopeId(0)).empty() || llvm::any_of(graph.outer().nodes, isFailing))
    return Status::Failed;
  return waiting().empty() ? Status::Ok : Status::Waiting;
}

std::vector<NodeId> Record::stepsToRun(NodeId block) const {
  std::vector<NodeId> steps;
  llvm::copy_if(graph.stepsOf(block), std::back_inserter(steps), [&](NodeId step) {
    return scheduler.stateOf(block) != Scheduler::State::Running ||
           scheduler.stateOf(step) != Scheduler::State::Resolved;
  });
  return steps;
}

bool Record::hasOpenQuestion() const {
  return llvm::any_of(graph.outer().nodes, [&](NodeId act) {
    return nodes[act].phase == Phase::Offered &&
           (graph[act].kind != Tag::Suggest || nodes[act].isActionable);
  });
}

bool Record::needsReply() const {
  auto goesBack = [&](const auto &entry) {
    NodeId node = entry.first;
    const Outcome &outcome = entry.second.outcome;
    bool isSilence = outcome.kind == "dismissed" || outcome.kind == handedOff.kind ||
                     (graph[node].isQuestion() && outcome.kind == "timeout");
    bool isObserved = false;
    forEachFired(graph, node, outcome, [&](const Yield &yield) {
      isObserved = isObserved || llvm::any_of(graph.observersOf(yield.event), [&](NodeId observer) {
                     return scheduler.stateOf(observer) != Scheduler::State::Idle;
                   });
    });
    return !graph.blockOf(node) && !isSilence && !isObserved;
  };
  auto isInterrupted = [](const NodeState &state) { return state.phase == Phase::Interrupted; };
  auto isBusy = [](const NodeState &state) {
    return state.isQueued || state.phase == Phase::Working || state.phase == Phase::Checking;
  };
  return !hasOpenQuestion() && llvm::none_of(nodes, isBusy) &&
         (llvm::any_of(resolutions, goesBack) || llvm::any_of(nodes, isInterrupted));
}

void writeResolution(JsonWriter &json, const Graph &graph, NodeId node,
                     const Resolution &resolution) {
  json.key("node").string(graph.fullId(node));
  json.key("outcome").string(nameOf(graph, resolution.outcome));
  if (!resolution.value.json.empty())
    json.key("value").raw(resolution.value.json);
  if (resolution.action)
    writeActionRecord(json, *resolution.action);
  if (const std::optional<StepRecord> &step = resolution.step) {
    json.key("exit").raw(step->exit ? std::to_string(*step->exit) : "null");
    json.key("stdout").string(step->out);
    json.key("stderr").string(step->err);
    if (!step->problem.empty())
      json.key("error").string(step->problem);
  }
}

NodeId NodeIndex::find(StringRef id) {
  if (nodes.empty())
    for (NodeId node : graph.allNodes()) {
      nodes[graph.fullId(node)] = node;
      if (graph[node].isProposal)
        nodes.try_emplace(replyIdOf(graph, node), node);
    }
  return nodes.lookup(id);
}

} // namespace dialc
