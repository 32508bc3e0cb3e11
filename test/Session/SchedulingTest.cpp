#include "Session/Answers.h"
#include "Session/Reply.h"
#include "Session/Session.h"
#include "Support/Property.h"

namespace dialc {
namespace {

struct UncheckedSession : Session {
  explicit UncheckedSession(const Graph &graph)
      : Session(graph, {.externalsHaveFired = true, .dryRun = true}) {}
};

/// `answers` are ID=OUTCOME, and a node that repeats takes its own in order.
std::set<std::string> startedInDryRun(const Graph &graph, ArrayRef<std::string> answers) {
  UncheckedSession session(graph);
  std::map<NodeId, std::deque<Resolution>> scripts;
  for (StringRef answer : answers) {
    NodeId node = session.find(answer.split('=').first);
    scripts[node].push_back(llvm::cantFail(readAnswer(graph, node, answer.split('=').second)));
  }
  auto take = [&](NodeId node) {
    std::deque<Resolution> &script = scripts[node];
    Resolution first =
        script.empty() ? Resolution{outcomeOn(graph, node, Side::Positive)} : script.front();
    if (script.size() > 1)
      script.pop_front();
    return first;
  };
  while (std::optional<Task> task = session.next(0)) {
    if (const auto *ask = std::get_if<AskTask>(&*task))
      llvm::cantFail(session.answer(ask->node, take(ask->node), 0));
    if (const auto *block = std::get_if<BlockTask>(&*task))
      llvm::cantFail(session.permit(block->node, take(block->node).outcome));
    if (const auto *step = std::get_if<StepTask>(&*task))
      llvm::cantFail(session.pretend(step->node, take(step->node).outcome));
  }
  std::set<std::string> started;
  for (NodeId node : graph.allNodes())
    if (session.record().scheduler.stateOf(node) != Scheduler::State::Idle)
      started.insert(graph.fullId(node));
  return started;
}

std::set<std::string> liveIn(const CheckedGraph &checked) {
  std::set<std::string> live;
  for (NodeId node : checked.graph.allNodes())
    if (checked.live[node])
      live.insert(checked.graph.fullId(node));
  return live;
}

TEST(Session, OverAllAnswersItStartsExactlyTheLiveNodes) {
  EXPECT_TRUE(holds([](Random &random) {
    ModelTurn turn = randomTurn(random, 5);
    Compilation compilation = compileText(turn.markup);
    std::set<std::string> everStarted;
    bool agreesWithModel = true;
    turn.forEachChoice([&](const std::vector<size_t> &choice) {
      std::vector<std::string> answers;
      for (auto [node, outcome] : llvm::zip(turn.nodes, choice))
        answers.push_back(node.id + "=" + node.outcomes[outcome].first);
      std::set<std::string> started = startedInDryRun(compilation.graphs[0].graph, answers);
      agreesWithModel &= started == turn.startedBy(choice);
      everStarted.merge(started);
    });
    return agreesWithModel && everStarted == liveIn(compilation.graphs[0]) ? "" : turn.markup;
  }));
}

TEST(Session, WithRepeatsItStartsNoDeadNode) {
  EXPECT_TRUE(holds([](Random &random) {
    ModelTurn turn = randomTurn(random, 9, true);
    Compilation compilation = compileText(turn.markup);
    const Graph &graph = compilation.graphs[0].graph;
    for (int attempt = 0; attempt < 20; ++attempt) {
      std::vector<std::string> answers;
      for (auto [node, id] : llvm::zip(turn.nodes, graph.outer().nodes))
        for (uint32_t run = 0; run < std::max(graph[id].until, 1U); ++run)
          answers.push_back(node.id + "=" +
                            node.outcomes[below(random, node.outcomes.size())].first);
      if (!std::ranges::includes(liveIn(compilation.graphs[0]), startedInDryRun(graph, answers)))
        return turn.markup;
    }
    return std::string();
  }));
}

/// Does one task, with an outcome by chance. False if there is none.
bool doTask(Session &session, Random &random) {
  std::optional<Task> task = session.next(0);
  if (!task)
    return false;
  const Graph &graph = session.record().graph;
  NodeId node = nodeOf(*task);
  SmallVector<Outcome, 3> outcomes = outcomesOf(graph, node);
  Outcome outcome = outcomes[below(random, outcomes.size())];
  if (std::holds_alternative<AskTask>(*task))
    llvm::cantFail(session.answer(node, {outcome}, 0));
  if (std::holds_alternative<BlockTask>(*task))
    llvm::cantFail(session.permit(node));
  if (std::holds_alternative<StepTask>(*task))
    llvm::cantFail(session.pretend(node, outcome));
  return true;
}

std::string stateOf(const Session &session) {
  std::string state = replyTo(session.record());
  for (NodeId node : session.record().graph.allNodes())
    state += std::to_string(static_cast<int>(session.record().scheduler.stateOf(node)));
  return state;
}

TEST(Session, AtAnyMomentItsLogRestoresIt) {
  EXPECT_TRUE(holds([](Random &random) {
    ModelTurn turn = randomTurn(random, 9, true);
    Compilation compilation = compileText(turn.markup);
    const Graph &graph = compilation.graphs[0].graph;
    UncheckedSession session(graph);
    for (bool more = true; more; more = doTask(session, random)) {
      UncheckedSession copy(graph);
      if (llvm::errorToBool(copy.restore(session.save())) || copy.save() != session.save())
        return turn.markup;
      // Consent is not restored, and decides whether a block or its steps count as waiting.
      auto isPermitted = [](const NodeState &state) { return state.phase == Phase::Permitted; };
      if (llvm::none_of(session.record().nodes, isPermitted) && stateOf(copy) != stateOf(session))
        return turn.markup;
    }
    return std::string();
  }));
}

} // namespace
} // namespace dialc
