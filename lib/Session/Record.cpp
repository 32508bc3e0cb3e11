#include "Session/Record.h"

namespace dialc {

StringRef nameOf(Status status) {
  return status == Status::Ok ? "ok" : (status == Status::Failed ? "failed" : "waiting");
}

std::vector<NodeId> Record::skipped() const {
  std::vector<NodeId> nodes;
  for (const Scope &scope : graph.scopes)
    if (!scope.block || scheduler.stateOf(scope.block) > Scheduler::State::Ready)
      llvm::copy_if(scope.nodes, std::back_inserter(nodes),
                    [&](NodeId node) { return scheduler.stateOf(node) == Scheduler::State::Idle; });
  return nodes;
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
  std::vector<NodeId> nodes;
  for (NodeId node : graph.allNodes()) {
    NodeId block = graph.blockOf(node);
    if (scheduler.isPending(node) &&
        (graph[node].kind != Tag::Suggest || actionable.contains(node)) &&
        (block ? permitted.contains(block) : !permitted.contains(node)))
      nodes.push_back(node);
  }
  return nodes;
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

void writeStatus(JsonWriter &json, const Record &record) {
  json.key("status").string(nameOf(record.status()));
  json.key("waiting").array([&] {
    for (NodeId node : record.waiting())
      json.string(record.graph.fullId(node));
  });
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
