#include "Session/Answers.h"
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

} // namespace
} // namespace dialc
