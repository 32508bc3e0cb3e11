#include "Review/RunFinder.h"

#include "Analysis/Facts/Liveness.h"
#include "IR/Mentions.h"

#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

using Progress = Rehearsal::Progress;

/// A fixed allowance for hard loops, and a share for each node so that size alone does not use it
/// up.
uint64_t rehearsalBudget(const Graph &graph, const Options &options) {
  constexpr uint64_t allowance = 5'000'000;
  constexpr uint64_t perNode = 500;
  return options.joinBudget.value_or(allowance + perNode * graph.nodes.size());
}

/// A failure is recovered only by other steps that fire the step's success names.
bool mayBeRecovered(const Graph &graph, NodeId step) {
  return llvm::any_of(graph.yieldsOf(step), [&](const Yield &yield) {
    ArrayRef<const Yield *> producers = graph.producersOf(yield.event);
    return yield.when.side == Side::Positive && producers.front()->node != producers.back()->node;
  });
}

/// The act, and all acts whose events can lead to it.
std::vector<NodeId> actsLeadingTo(const Graph &graph, const Scheduler &scheduler, NodeId act) {
  std::vector<NodeId> acts;
  Table<Node, uint8_t> hasAct(graph.nodes.size());
  Table<Event, uint8_t> hasEvent(graph.events.size());
  auto add = [&](NodeId node) {
    if (!std::exchange(hasAct[node], true))
      acts.push_back(node);
  };
  add(act);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
  for (size_t next = 0; next < acts.size(); ++next) {
    if (scheduler.startsWithProposal(acts[next]))
      add(NodeId(acts[next].index - 1));
    for (const Observe &observe : graph.observesOf(acts[next]))
      if (!std::exchange(hasEvent[observe.event], true))
        for (const Yield *yield : graph.producersOf(observe.event))
          add(yield->node);
  }
  return acts;
}

bool isOpen(const Rehearsal &rehearsal, NodeId act) {
  return rehearsal.record().graph[act].steps ? bool(rehearsal.firstOpenStep(act))
                                             : rehearsal.open().contains(act);
}

} // namespace

RunFinder::RunFinder(const Graph &graph, const Options &options, Goal goal)
    : graph(graph), options(options), goal(goal), goalAct(graph.actOf(goal.node)),
      budget(rehearsalBudget(graph, options)) {}

FoundRun RunFinder::find() {
  bool isInBlock = graph[goalAct].steps && (goal.node != goalAct || goal.outcome);
  std::optional<Run> run;
  bool hasGuide = findGuide();
  if (hasGuide && isInBlock)
    lastWay = searchSteps(goalAct, goal);
  if (hasGuide && (!isInBlock || lastWay)) {
    run = followGuide();
    if (!run)
      run = searchActs();
  }
  if (run)
    return {FoundRun::Kind::Found, std::move(*run)};
  return {budget.isSpent() ? FoundRun::Kind::Undecided : FoundRun::Kind::Impossible};
}

bool RunFinder::isAvoided(NodeId node, const Outcome &outcome) const {
  return goal.avoided && goal.avoided->isMetBy(node, outcome);
}

bool RunFinder::holdsAvoided(NodeId block) const {
  return goal.avoided && graph.blockOf(goal.avoided->node) == block;
}

/// It may allow too much: the steps of a block are searched only if one of them is restricted.
bool RunFinder::canEnd(NodeId node, const Outcome &outcome) {
  if (isAvoided(node, outcome))
    return false;
  if (holdsAvoided(node))
    return wayTo(node, outcome).has_value();
  return !graph[node].steps || !graph.stepsOf(node).empty() ||
         outcome.condition.side == Side::Positive;
}

bool RunFinder::findGuide() {
  // Only the first start of the goal's act counts, so its own names cannot help.
  std::vector<bool> usable(graph.yields.size());
  for (NodeId node : graph.allNodes())
    for (const Outcome &outcome : outcomesOf(graph, node))
      if (node != goalAct && canEnd(node, outcome))
        forEachFired(graph, node, outcome,
                     [&](const Yield &yield) { usable[&yield - graph.yields.data()] = true; });
  auto isUsable = [&](const Yield &yield) -> bool { return usable[&yield - graph.yields.data()]; };

  std::vector<Observe> wanted = graph.observesOf(goalAct);
  if (goal.node != goalAct)
    llvm::append_range(wanted, graph.observesOf(goal.node));
  JoinSearch search(graph, isUsable, joinBudgetFor(graph, options));
  JoinSearch::Verdict verdict = search.fireAll(wanted);
  if (verdict == JoinSearch::Verdict::OutOfBudget)
    budget = Budget(0);
  for (NodeId node : graph.allNodes())
    if (std::optional<Condition> condition = search.outcomeFound(node))
      guide[node] = *condition;
  return verdict == JoinSearch::Verdict::Live;
}

std::optional<Outcome> RunFinder::guidedOutcome(NodeId node) {
  if (node == goal.node)
    return goal.outcome;
  if (auto found = guide.find(node); found != guide.end())
    for (const Outcome &outcome : outcomesOf(graph, node))
      if (outcome.fires(found->second) && canEnd(node, outcome))
        return outcome;
  return std::nullopt;
}

std::vector<EventId> RunFinder::hostEventsOf(NodeId node) const {
  std::vector<EventId> events;
  for (const Observe *observe : observedNames(graph, node))
    if (graph[observe->event].external)
      events.push_back(observe->event);
  return events;
}

std::optional<Run> RunFinder::followGuide() {
  Rehearsal rehearsal(graph, goal, budget);
  std::vector<EventId> events = hostEventsOf(goalAct);
  for (const auto &[node, condition] : guide)
    llvm::append_range(events, hostEventsOf(node));
  for (EventId event : events)
    if (rehearsal.progress() == Progress::Open && !rehearsal.record().scheduler.hasFired(event))
      rehearsal.play({.event = event});

  for (size_t next = 0;
       next < rehearsal.handedOut().size() && rehearsal.progress() == Progress::Open; ++next) {
    NodeId act = graph.actOf(rehearsal.handedOut()[next]);
    if (rehearsal.timesEnded(act) > 0)
      continue;
    if (std::optional<Outcome> outcome = guidedOutcome(act); outcome || act == goalAct)
      playAct(rehearsal, {act, outcome.value_or(Outcome())});
  }
  return rehearsal.progress() == Progress::Reached ? std::optional(rehearsal.moves())
                                                   : std::nullopt;
}

std::optional<Run> RunFinder::searchActs() {
  std::vector<NodeId> acts = actsLeadingTo(graph, Scheduler(graph, false), goalAct);
  std::set<EventId> events;
  for (NodeId act : acts)
    for (EventId event : hostEventsOf(act))
      events.insert(event);
  // What is tried first is taken back last, so the acts that cannot repeat go first.
  std::stable_partition(acts.begin(), acts.end(), [&](NodeId act) { return graph[act].until < 2; });

  llvm::StringSet<> seen;
  return explore(goal, {}, [&](const Rehearsal &rehearsal) {
    const Scheduler &scheduler = rehearsal.record().scheduler;
    std::vector<Move> likely;
    std::vector<Move> others;
    budget.spend(graph.nodes.size());
    if (!seen.insert(scheduler.stateOfActs()).second)
      return likely;
    if (isOpen(rehearsal, goalAct))
      return std::vector<Move>{{goalAct, goal.outcome.value_or(Outcome())}};
    for (EventId event : events)
      (scheduler.hasFired(event) ? others : likely).push_back({.event = event});
    for (NodeId act : acts) {
      if (!isOpen(rehearsal, act))
        continue;
      std::optional<Outcome> guided = rehearsal.timesEnded(act) ? std::nullopt : guidedOutcome(act);
      for (const Outcome &outcome : outcomesOf(graph, act))
        if (canEnd(act, outcome))
          (guided && isSame(*guided, outcome) ? likely : others).push_back({act, outcome});
    }
    llvm::append_range(likely, others);
    return likely;
  });
}

const std::optional<RunFinder::Way> &RunFinder::wayTo(NodeId block, const Outcome &outcome) {
  auto [entry, isNew] = ways.try_emplace({block, outcome.condition.side}, Way());
  if (isNew && (outcome.condition.side != Side::Positive || holdsAvoided(block)))
    entry->second = searchSteps(block, {block, outcome});
  return entry->second;
}

/// Steps do not repeat, so the order in which they end makes no difference.
std::optional<RunFinder::Way> RunFinder::searchSteps(NodeId block, const Goal &inner) {
  std::optional<Run> run =
      explore({inner.node, inner.outcome}, block, [&](const Rehearsal &rehearsal) {
        NodeId step = rehearsal.timesEnded(block) ? NodeId() : rehearsal.firstOpenStep(block);
        return step ? stepMoves(rehearsal, step, inner) : std::vector<Move>();
      });
  if (!run)
    return std::nullopt;
  Way way;
  for (const Move &move : *run)
    way[move.node] = move.outcome;
  // The search may have got there before it came to the restricted step.
  if (holdsAvoided(block) && goal.avoided->outcome.condition.side == Side::Positive)
    way.try_emplace(goal.avoided->node, outcomeOn(graph, goal.avoided->node, Side::Negative));
  return way;
}

/// The likeliest comes first.
std::vector<Move> RunFinder::stepMoves(const Rehearsal &rehearsal, NodeId step, const Goal &inner) {
  NodeId block = graph.blockOf(step);
  SmallVector<Outcome, 3> outcomes = outcomesOf(graph, step);
  if (outcomes.back().kind != "timeout" && timeoutOutcome(graph, block).kind == "timeout")
    outcomes.push_back({"timeout", {Side::Negative}});

  StringRef likeliest = "success";
  if (inner.node != block)
    likeliest = guidedOutcome(step).value_or(outcomes.front()).kind;
  else if (inner.outcome->kind == "success")
    outcomes.resize(mayBeRecovered(graph, step) ? outcomes.size() : 1);
  else if (rehearsal.record().failures(graph[block].steps).empty())
    likeliest = inner.outcome->kind;

  std::vector<Move> moves;
  for (const Outcome &outcome : outcomes)
    if (!isAvoided(step, outcome))
      moves.insert(outcome.kind == likeliest ? moves.begin() : moves.end(), {step, outcome});
  return moves;
}

/// A move of a block stands for those of its steps. Nothing happens if they cannot end it that way.
void RunFinder::playAct(Rehearsal &rehearsal, const Move &move) {
  if (move.event || !graph[move.node].steps)
    rehearsal.play(move);
  else if (const auto &way = move.node == goalAct ? lastWay : wayTo(move.node, move.outcome))
    playBlock(rehearsal, move.node, *way);
}

void RunFinder::playBlock(Rehearsal &rehearsal, NodeId block, const Way &way) const {
  uint32_t before = rehearsal.timesEnded(block);
  while (rehearsal.progress() == Progress::Open && rehearsal.timesEnded(block) == before &&
         !budget.isSpent()) {
    NodeId step = rehearsal.firstOpenStep(block);
    auto own = way.find(step);
    rehearsal.play({step, own != way.end() ? own->second : outcomeOn(graph, step, Side::Positive)});
  }
}

/// Depth first. A session cannot be copied, so going back means playing the moves again.
std::optional<Run> RunFinder::explore(const Goal &wanted, NodeId forced, Choices choicesIn) {
  struct Branch {
    size_t movesBefore;
    std::vector<Move> untried;
  };
  std::vector<Branch> branches;
  auto rehearsal = std::make_unique<Rehearsal>(graph, wanted, budget, forced);
  while (rehearsal->progress() != Progress::Reached) {
    if (budget.isSpent())
      return std::nullopt;
    if (rehearsal->progress() == Progress::Open) {
      branches.push_back({rehearsal->moves().size(), choicesIn(*rehearsal)});
      std::ranges::reverse(branches.back().untried);
    }
    while (!branches.empty() && branches.back().untried.empty())
      branches.pop_back();
    if (branches.empty())
      return std::nullopt;
    Branch &branch = branches.back();
    if (branch.movesBefore < rehearsal->moves().size()) {
      auto earlier = std::make_unique<Rehearsal>(graph, wanted, budget, forced);
      for (size_t index = 0; index < branch.movesBefore && !budget.isSpent(); ++index)
        earlier->play(rehearsal->moves()[index]);
      rehearsal = std::move(earlier);
    }
    if (!budget.isSpent())
      playAct(*rehearsal, branch.untried.back());
    branch.untried.pop_back();
  }
  return rehearsal->moves();
}

Run RunFinder::playOn(const Run &run) {
  budget = Budget(rehearsalBudget(graph, options));
  Rehearsal rehearsal(graph, goal, budget);
  for (const Move &move : run)
    rehearsal.play(move);
  const Need &need = *goal.avoided;
  SmallVector<Outcome, 3> others = outcomesOf(graph, need.node);
  llvm::erase_if(others, [&](const Outcome &outcome) { return isAvoided(need.node, outcome); });
  Way way;
  if (!others.empty())
    way = graph[need.node].steps ? wayTo(need.node, others.front()).value_or(Way())
                                 : Way{{need.node, others.front()}};

  for (size_t next = 0; next < rehearsal.handedOut().size() && !budget.isSpent(); ++next) {
    NodeId node = rehearsal.handedOut()[next];
    if (!rehearsal.open().contains(node))
      continue;
    if (auto own = way.find(node); own != way.end())
      rehearsal.play({node, own->second});
    else if (graph[node].kind == Tag::Step)
      rehearsal.play({node, outcomeOn(graph, node, Side::Positive)});
  }
  return rehearsal.moves();
}

} // namespace dialc
