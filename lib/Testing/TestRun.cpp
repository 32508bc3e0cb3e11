#include "Testing/TestRun.h"

#include "Commands/Slots.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// Beyond one for each node. Only a loop with a huge `until` comes to it.
constexpr size_t mostTasks = 100'000;

template <typename Round>
const Round *takeRound(const std::map<NodeId, std::vector<Round>> &byNode, NodeId node,
                       std::map<NodeId, size_t> &taken) {
  auto found = byNode.find(node);
  if (found == byNode.end())
    return nullptr;
  return &found->second[std::min(taken[node]++, found->second.size() - 1)];
}

class Player {
public:
  Player(const TestSubject &subject, const Scenario &scenario, Range place)
      : subject(subject), graph(subject.graph), scenario(scenario), place(place),
        session(subject.turn, subject.options), tasksLeft(mostTasks + graph.nodes.size()) {}

  TestRun play() && {
    for (const Scenario::HostValue &value : scenario.values)
      refuseIf(session.set(value.key, value.json), value.range);
    if (std::optional<Refusal> refusal =
            session.findRefusal([](NodeId) { return Error::success(); }))
      run.refusals.push_back({place, "no host would run the turn: " + refusal->message});
    settle();
    for (const Scenario::Text &event : scenario.events) {
      if (llvm::errorToBool(session.fire(event.text)))
        refuseEvent(event);
      settle();
    }
    if (tasksLeft == 0)
      run.refusals.push_back(
          {place, "the turn is still looping after " + std::to_string(mostTasks) + " tasks",
           "script an answer or a result that ends the loop"});
    readLog();
    explain();
    return std::move(run);
  }

private:
  void refuseIf(Error error, Range range) {
    if (error)
      run.refusals.push_back({range, llvm::toString(std::move(error))});
  }

  void refuseEvent(const Scenario::Text &event) {
    std::string help = suggestName(event.text, subject.hostEvents(), "the host's events are");
    run.refusals.push_back(
        {event.range, quote(event.text) + " is no event of the host's in this turn",
         help.empty() ? "name the host's events with --external, or in .dialc.toml" : help});
  }

  void settle() {
    for (std::optional<Task> task; tasksLeft > 0 && (task = session.next(0)); --tasksLeft)
      std::visit([&](const auto &own) { take(own); }, *task);
  }

  /// Nothing is checked, saved or left running, so the other tasks ask for nothing.
  template <typename Other> void take(const Other &) {}

  void take(const ShowTask &task) {
    const Node &node = graph[task.node];
    const Context::Entry *declared =
        node.kind == Tag::Declare ? session.context().find(node.contextKey()) : nullptr;
    run.texts[task.node].push_back(declared ? valueText(declared->value.json) : task.content.text);
  }

  void take(const BlockTask &task) { llvm::cantFail(session.permit(task.node)); }

  void take(const AskTask &task) {
    NodeId node = task.node;
    run.texts[node].push_back(task.content.text);
    if (!task.arguments.empty())
      run.arguments[node].push_back(task.arguments);
    const Scenario::Text *given = takeRound(scenario.answers, node, run.answersTaken);
    if (!given)
      return;
    Resolution answer = llvm::cantFail(readAnswer(graph, node, given->text));
    if (graph[node].takesText() && answer.isPositive() && answer.value.json.empty())
      answer.value = {"\"\"", Flaw::Pretended};
    // The clock stands before every deadline, so only the answer `timeout` ends the wait.
    refuseIf(session.answer(node, std::move(answer), -1), given->range);
  }

  void take(const ActionTask &task) {
    // An edit or a card takes the place of what was proposed.
    std::vector<std::string> &rounds = run.arguments[task.node];
    rounds.resize(std::max<size_t>(rounds.size(), 1));
    rounds.back() = task.arguments;
    finish(task.node);
  }

  void take(const StepTask &task) {
    std::vector<NamedValue> values = session.binder().preview(task.node);
    for (NamedValue &value : values)
      value.name = StringRef(value.name).trim("{}").str();
    for (const Slot &slot : task.slots) {
      StringRef written = StringRef(task.text).slice(slot.range.begin, slot.range.end);
      values.push_back({written.trim("{} ").str(), jsonString(written)});
    }
    run.values[task.node].push_back(printed([&](raw_ostream &out) {
      JsonWriter json(out);
      writeValues(json, values);
    }));
    if (std::string arguments;
        callOf(graph, task.node) &&
        !llvm::errorToBool(session.binder().fillArguments(task.node).moveInto(arguments)))
      run.arguments[task.node].push_back(std::move(arguments));
    finish(task.node);
  }

  void finish(NodeId node) {
    if (ran.insert(node).second)
      run.runs.push_back(node);
    const Scenario::Result *given = takeRound(scenario.results, node, run.resultsTaken);
    Scenario::Result result = given ? *given : Scenario::Result();
    if (result.output || (graph[node].isProposal && !result.ok))
      return llvm::cantFail(session.finish(node, {.exit = result.ok ? 0 : 1,
                                                  .out = CappedText(result.output.value_or("")),
                                                  .timedOut = result.timedOut}));
    // The kind tells the block of the timeout, even if the step has no name for one.
    llvm::cantFail(session.pretend(
        node, result.timedOut
                  ? Outcome{"timeout", timeoutOutcome(graph, node).condition}
                  : outcomeOn(graph, node, result.ok ? Side::Positive : Side::Negative)));
  }

  void readLog() {
    std::set<NodeId> started;
    run.log = session.takeLog();
    for (LogEntry &entry : run.log) {
      if (entry.type == LogEntry::Type::Start && !graph.blockOf(entry.node) &&
          started.insert(entry.node).second)
        run.starts.push_back(entry.node);
      if (Outcome &outcome = entry.resolution.outcome; entry.type == LogEntry::Type::Resolve &&
                                                       graph[entry.node].isCommand() &&
                                                       outcome.condition.side == Side::Negative)
        outcome = outcomeOn(graph, entry.node, Side::Negative);
    }
  }

  std::string obstacleOf(NodeId node) const {
    const Record &record = session.record();
    if (NodeId block = graph.blockOf(node);
        block && record.scheduler.stateOf(block) == Scheduler::State::Idle)
      return obstacleOf(block);
    std::string name = graph.describe(node);
    if (record.scheduler.stateOf(node) == Scheduler::State::Idle) {
      std::vector<std::string> events;
      llvm::transform(record.missing(node), std::back_inserter(events), quote);
      return name +
             (events.empty() ? " did not start" : " still waits for " + listOf(events, "and"));
    }
    if (record.nodes[node].phase == Phase::Offered)
      return name + " has no answer";
    auto ended = record.resolutions.find(node);
    if (ended == record.resolutions.end())
      return "";
    const Resolution &resolution = ended->second;
    if (resolution.step && !resolution.step->problem.empty())
      return name + " failed: " + resolution.step->problem;
    if (resolution.action && resolution.action->status == ActionStatus::Invalid)
      return name + " is invalid: " + resolution.action->hint;
    return name + " ended as " + quote(nameOf(graph, resolution.outcome));
  }

  void explain() {
    const Record &record = session.record();
    for (NodeId node : graph.allNodes())
      if (!ran.contains(node))
        run.obstacles[node] = obstacleOf(node);
    run.status = record.status();
    std::vector<NodeId> causes =
        run.status == Status::Failed ? record.failures(ScopeId(0)) : record.waiting();
    if (causes.empty())
      return;
    NodeId cause = causes.back();
    if (std::vector<NodeId> steps =
            graph[cause].steps ? record.failures(graph[cause].steps) : std::vector<NodeId>();
        !steps.empty())
      cause = steps.back();
    run.statusReason = obstacleOf(cause);
  }

  const TestSubject &subject;
  const Graph &graph;
  const Scenario &scenario;
  Range place;
  Session session;
  size_t tasksLeft;
  std::set<NodeId> ran;
  TestRun run;
};

} // namespace

TestRun play(const TestSubject &subject, const Scenario &scenario, Range place) {
  return Player(subject, scenario, place).play();
}

void reportUnused(const Graph &graph, const Scenario &scenario, const TestRun &run,
                  std::vector<TestFailure> &failures) {
  auto report = [&](const auto &byNode, const std::map<NodeId, size_t> &taken, StringRef noun) {
    for (const auto &[node, rounds] : byNode) {
      size_t count = taken.contains(node) ? taken.at(node) : 0;
      if (count < rounds.size())
        failures.push_back({rounds[count].range, "this " + noun.str() + " is never used",
                            count == 0
                                ? run.obstacles.at(node)
                                : graph.describe(node) + " took only " + countOf(count, noun)});
    }
  };
  report(scenario.answers, run.answersTaken, "answer");
  report(scenario.results, run.resultsTaken, "result");
}

void dropUnused(Scenario &scenario, const TestRun &run) {
  auto drop = [](auto &byNode, const std::map<NodeId, size_t> &taken) {
    std::erase_if(byNode, [&](const auto &entry) { return !taken.contains(entry.first); });
    for (auto &[node, rounds] : byNode)
      while (rounds.size() > taken.at(node) ||
             (rounds.size() > 1 && rounds.back() == rounds.end()[-2]))
        rounds.pop_back();
  };
  drop(scenario.answers, run.answersTaken);
  drop(scenario.results, run.resultsTaken);
  std::erase_if(scenario.results,
                [](const auto &entry) { return entry.second == std::vector<Scenario::Result>(1); });
}

} // namespace dialc
