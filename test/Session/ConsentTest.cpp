// The promise that a no never runs the command, under any order of answers and results.

#include "Session/Answers.h"
#include "Session/Session.h"
#include "Support/Property.h"

namespace dialc {
namespace {

/// Few names, so that acts often share them. Adds those of the act to `yielded`.
std::string randomAct(Random &random, std::vector<std::string> &yielded) {
  static const std::string good[] = {"go", "ok", "a:confirmed", "b:approved", "red"};
  static const std::string bad[] = {"declined", "x:failed", "hold", "go"};
  static const std::pair<std::string, std::string> kinds[] = {
      {"dial-inform", ">"},
      {"dial-execute", "><step>true</step>"},
      {"dial-execute", "><step>true</step>"},
      {"dial-ask", R"( response-type="confirm">)"},
      {"dial-ask", R"( response-type="confirm" timeout="60">)"},
      {"dial-ask", R"(><dial-option value="red"/><dial-option value="cancel"/>)"},
      {"dial-suggest", ">"},
      {"dial-delegate", R"( to="someone">)"}};
  std::string observe;
  for (size_t count = yielded.empty() ? 0 : below(random, 3); count > 0; --count)
    observe += anyOf(random, yielded) + (below(random, 6) == 0 ? "|" : " ");
  yielded.push_back(anyOf(random, good));
  std::string yield = yielded.back();
  if (below(random, 2) == 0)
    yield += " " + yielded.emplace_back(anyOf(random, bad));
  const auto &[tag, rest] = anyOf(random, kinds);
  return "<" + tag + " observe=\"" + observe + "\" yield=\"" + yield + "\"" +
         (below(random, 2) == 0 ? R"( until="runs >= 3")" : "") + rest + "</" + tag + ">\n";
}

/// Grown act by act, keeping each that leaves the turn without errors.
std::string randomCleanTurn(Random &random) {
  std::string acts;
  std::vector<std::string> yielded;
  for (int attempt = 0; attempt < 20; ++attempt) {
    std::vector<std::string> more = yielded;
    std::string longer = acts + randomAct(random, more);
    if (!compileText("<dial>" + longer + "</dial>").diagnostics.hasErrors())
      std::tie(acts, yielded) = std::pair(longer, more);
  }
  return "<dial>\n" + acts + "</dial>";
}

/// A host that keeps its tasks waiting, and takes them up in any order.
class ErraticHost {
public:
  ErraticHost(ValidTurn turn, Random &random)
      : graph(turn.graph()), session(turn, {.dryRun = true}), random(random) {}

  /// Gives the first block that started against an answer, or nothing.
  std::string run() {
    for (takeTasks(); !waiting.empty() && broken.empty(); takeTasks()) {
      std::swap(waiting[below(random, waiting.size())], waiting.back());
      NodeId node = waiting.pop_back_val();
      Outcome outcome = anyOf(random, outcomesOf(graph, node));
      if (graph[node].kind == Tag::Step) {
        llvm::cantFail(session.pretend(node, outcome));
      } else if (graph[node].isQuestion()) {
        llvm::cantFail(session.answer(node, {outcome}, 0));
        latestAnswers[node] = outcome;
      } else {
        llvm::cantFail(session.permit(node));
        checkStart(node);
      }
    }
    return broken;
  }

  size_t gatedStarts = 0;

private:
  void takeTasks() {
    while (std::optional<Task> task = session.next(0)) {
      NodeId node = nodeOf(*task);
      if (std::holds_alternative<AskTask>(*task))
        latestAnswers.try_emplace(node);
      if (std::holds_alternative<CancelTask>(*task))
        llvm::erase_if(waiting, [&](NodeId each) { return each == node; });
      else if (!std::holds_alternative<ShowTask>(*task))
        waiting.push_back(node);
    }
  }

  /// Goes by the names of outcomes, and not by the IR's own idea of a yes.
  bool firesOnYes(const Yield &yield) const {
    return llvm::any_of(ArrayRef<StringRef>{"yes", "selected", "accepted", "choice:red"},
                        [&](StringRef name) {
                          std::optional<Outcome> yes = outcomeNamed(graph, yield.node, name);
                          return yes && yes->fires(yield.when);
                        });
  }

  void checkStart(NodeId block) {
    for (const Observe &observe : graph.observesOf(block))
      for (const Yield *yield : graph.producersOf(observe.event)) {
        auto asked = latestAnswers.find(yield->node);
        if (graph[observe.event].isEither || asked == latestAnswers.end() || !firesOnYes(*yield))
          continue;
        ++gatedStarts;
        if (!asked->second || !asked->second->fires(yield->when))
          broken = graph.fullId(block) + " started against " + graph.fullId(yield->node);
      }
  }

  const Graph &graph;
  Session session;
  Random &random;
  SmallVector<NodeId> waiting;
  /// For each question that was asked.
  std::map<NodeId, std::optional<Outcome>> latestAnswers;
  std::string broken;
};

TEST(Consent, ACommandStartsOnlyWhileTheLatestAnswerIsItsYes) {
  size_t cases = 0;
  size_t gatedCases = 0;
  EXPECT_TRUE(holds([&](Random &random) {
    std::string text = randomCleanTurn(random);
    Compilation compilation = compileText(text);
    size_t gatedStarts = 0;
    for (int attempt = 0; attempt < 20; ++attempt) {
      ErraticHost host(*ValidTurn::of(compilation), random);
      if (std::string broken = host.run(); !broken.empty())
        return broken + " in\n" + text;
      gatedStarts += host.gatedStarts;
    }
    ++cases;
    gatedCases += gatedStarts > 0 ? 1 : 0;
    return std::string();
  }));
  EXPECT_GT(gatedCases * 5, cases) << "too few turns have a command that waits for a yes";
}

} // namespace
} // namespace dialc
