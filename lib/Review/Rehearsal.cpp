#include "Review/Rehearsal.h"

namespace dialc {
namespace {

/// A task takes about as long as setting this many nodes up.
constexpr uint64_t taskCost = 10;

} // namespace

Rehearsal::Rehearsal(const Graph &graph, Goal goal, Budget &budget, NodeId forced)
    : Session(graph, {.dryRun = true}), goal(goal), allowance(budget), endings(graph.nodes.size()) {
  allowance.spend(graph.nodes.size());
  if (forced)
    llvm::cantFail(replay({.type = LogEntry::Type::Start, .node = forced, .isForced = true}));
  advance();
}

void Rehearsal::play(const Move &move) {
  const Graph &turnGraph = record().graph;
  played.push_back(move);
  allowance.spend(taskCost);
  waiting.erase(move.node);
  if (move.event) {
    llvm::cantFail(fire(turnGraph[move.event].name));
  } else if (turnGraph[move.node].kind == Tag::Step) {
    llvm::cantFail(pretend(move.node, move.outcome));
  } else {
    Resolution resolution{move.outcome};
    if (turnGraph[move.node].isProposal)
      resolution.action.emplace();
    llvm::cantFail(answer(move.node, std::move(resolution), -1));
  }
  advance();
}

NodeId Rehearsal::firstOpenStep(NodeId block) const {
  IdRange<Node> steps = record().graph.stepsOf(block);
  auto first = waiting.lower_bound(NodeId(steps.first));
  return first != waiting.end() && steps.contains(*first) ? *first : NodeId();
}

void Rehearsal::advance() {
  // The clock stands still, so an ask times out only by a move.
  for (std::optional<Task> task; !allowance.isSpent() && (task = next(-1));) {
    allowance.spend(taskCost);
    NodeId node = nodeOf(*task);
    if (std::holds_alternative<BlockTask>(*task))
      llvm::cantFail(permit(node));
    if (std::holds_alternative<AskTask>(*task) || std::holds_alternative<StepTask>(*task)) {
      waiting.insert(node);
      history.push_back(node);
    }
  }
  for (const LogEntry &entry : takeLog())
    watch(entry);
}

void Rehearsal::watch(const LogEntry &entry) {
  bool hasEnded = entry.type == LogEntry::Type::Resolve;
  if (hasEnded)
    ++endings[entry.node];
  if (reached != Progress::Open)
    return;
  const Outcome &outcome = entry.resolution.outcome;
  if (hasEnded && goal.avoided && goal.avoided->isMetBy(entry.node, outcome))
    reached = Progress::Missed;
  else if (entry.node == goal.node && (goal.outcome ? hasEnded && isSame(outcome, *goal.outcome)
                                                    : entry.type == LogEntry::Type::Start))
    reached = Progress::Reached;
}

} // namespace dialc
