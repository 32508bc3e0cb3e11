#include "Run/Interpreter.h"
#include "Support/Property.h"

namespace dialc {
namespace {

std::set<std::string> startedInDryRun(const Graph &graph, std::vector<std::string> answers) {
  RunOptions options{.answers = std::move(answers), .dryRun = true};
  Interpreter interpreter(graph, options, {llvm::nulls()});
  llvm::cantFail(interpreter.prepare());
  llvm::cantFail(interpreter.run(nullptr));
  std::set<std::string> started;
  for (NodeId node : graph.allNodes())
    if (interpreter.result().scheduler.stateOf(node) != Scheduler::State::Idle)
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

TEST(Interpreter, OverAllAnswersItStartsExactlyTheLiveNodes) {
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

TEST(Interpreter, WithRepeatsItStartsNoDeadNode) {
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
