#include "Testing/Covering.h"

#include "Testing/Expectations.h"

namespace dialc {

std::vector<Covering::Goal> Covering::goals() const {
  std::vector<Goal> all;
  auto addGoalsOf = [&](NodeId node) {
    all.push_back({node});
    for (const Outcome &outcome : outcomesOf(graph, node)) {
      bool isHandled = false;
      forEachFired(graph, node, outcome,
                   [&](const Yield &yield) { isHandled |= graph[yield.event].isObserved(); });
      if (graph.blockOf(node) ? isHandled && outcome.condition.side != Side::Positive
                              : !hasOneOutcome(graph[node]))
        all.push_back({node, outcome});
    }
  };
  for (NodeId act : graph.outer().nodes) {
    addGoalsOf(act);
    for (NodeId step : graph.stepsOf(act))
      addGoalsOf(step);
  }
  return all;
}

Covering::Mark Covering::markOf(const Goal &goal) const {
  return {goal.node, goal.outcome ? nameOf(graph, *goal.outcome) : ""};
}

std::set<Covering::Mark> Covering::marksOf(const TestRun &run) const {
  std::set<Mark> marks;
  for (const LogEntry &entry : run.log)
    if (entry.type == LogEntry::Type::Start)
      marks.insert(markOf({entry.node}));
    else if (entry.type == LogEntry::Type::Resolve)
      marks.insert(markOf({entry.node, entry.resolution.outcome}));
  return marks;
}

void Covering::note(const TestRun &run) {
  for (const Mark &mark : marksOf(run))
    ++reached[mark];
}

std::optional<Covering::Draft> Covering::draft(Scenario scenario) const {
  TestRun run = play(subject, scenario);
  if (!run.refusals.empty())
    return std::nullopt;
  dropUnused(scenario, run);
  std::set<Mark> marks = marksOf(run);
  return Draft{"all goes well", std::move(scenario), std::move(run), std::move(marks)};
}

/// A test that answers the later questions too reaches more, unless that keeps it from its goal.
std::optional<Covering::Draft> Covering::draftFor(const Goal &goal, const Run &moves) const {
  Scenario bare = scenarioOf(graph, moves);
  Mark mark = markOf(goal);
  for (const Scenario &scenario : {withAllAnswered(graph, bare), bare})
    if (std::optional<Draft> found = draft(scenario); found && found->marks.contains(mark)) {
      found->name = graph.fullId(goal.node) + (goal.outcome ? "=" + mark.second : " starts");
      return found;
    }
  return std::nullopt;
}

Coverage Covering::measure() const {
  Coverage coverage;
  for (const Goal &goal : goals()) {
    Mark mark = markOf(goal);
    if (reached.contains(mark)) {
      ++coverage.reached;
      continue;
    }
    FoundRun found = findRun(graph, subject.compiledWith, goal.node, goal.outcome);
    if (found.kind == FoundRun::Kind::Undecided ||
        (found.kind == FoundRun::Kind::Found && draftFor(goal, found.run)))
      coverage.gaps.push_back({graph.place(goal.node), graph.fullId(goal.node), mark.second});
  }
  return coverage;
}

/// A later test often passes through all that an earlier one was written for.
void Covering::dropNeedless(std::vector<Draft> &drafts) {
  std::set<Mark> wanted;
  for (const Goal &goal : goals())
    wanted.insert(markOf(goal));
  std::erase_if(drafts, [&](const Draft &own) {
    if (llvm::any_of(own.marks,
                     [&](const Mark &mark) { return reached[mark] == 1 && wanted.contains(mark); }))
      return false;
    for (const Mark &mark : own.marks)
      --reached[mark];
    return true;
  });
}

std::vector<std::string> Covering::writeLackingTests(Names names) {
  std::vector<Draft> drafts;
  auto keep = [&](std::optional<Draft> found) {
    if (found)
      note(drafts.emplace_back(std::move(*found)).run);
  };
  // A reader looks for this test first, so it stays even if the others reach as much.
  if (reached.empty())
    keep(draft(withAllAnswered(graph, {})));
  std::vector<Draft> kept = std::exchange(drafts, {});
  for (const Goal &goal : goals())
    if (!reached.contains(markOf(goal)))
      if (FoundRun found = findRun(graph, subject.compiledWith, goal.node, goal.outcome);
          found.kind == FoundRun::Kind::Found)
        keep(draftFor(goal, found.run));
  dropNeedless(drafts);

  std::vector<std::string> tests;
  for (const Draft &own : llvm::concat<Draft>(kept, drafts)) {
    std::string name = own.name;
    for (size_t number = 2; !names.insert(name).second; ++number)
      name = own.name + " (" + std::to_string(number) + ")";
    tests.push_back(writeScenario(graph, name, own.scenario) + writeExpectations(graph, own.run));
  }
  return tests;
}

} // namespace dialc
