#include "Review/Needs.h"
#include "Review/Flows.h"

namespace dialc {
namespace {

using Words = std::set<std::string>;
using Kind = RuleVerdict::Kind;

/// For each start and end in the story, keeps what has come before it in every story so far.
void noteStory(ArrayRef<std::string> story, std::map<std::string, Words> &alwaysBefore) {
  Words before;
  for (const std::string &word : story) {
    Words &common = alwaysBefore.try_emplace(word, before).first->second;
    std::erase_if(common, [&](const std::string &each) { return !before.contains(each); });
    before.insert(word);
    if (auto [id, name] = StringRef(word).split('='); name == "timeout")
      before.insert(id.str() + "=failure");
  }
}

/// Goes through the session's runs in every order. Nothing if they are too many.
std::optional<std::map<std::string, Words>> bruteForce(const Graph &graph) {
  std::map<std::string, Words> alwaysBefore;
  Words seen;
  std::vector<std::vector<std::string>> pending = {{}};
  for (size_t tried = 0; !pending.empty(); ++tried) {
    if (tried == 1500)
      return std::nullopt;
    std::vector<std::string> words = std::move(pending.back());
    pending.pop_back();
    WordSession session(graph, words);
    noteStory(session.story, alwaysBefore);
    std::string state = session.record().scheduler.stateOfActs() +
                        llvm::join(Words(session.story.begin(), session.story.end()), " ");
    for (const auto &[node, resolution] : session.record().resolutions)
      if (graph.blockOf(node) && session.record().scheduler.isPending(graph.blockOf(node)))
        state += graph.fullId(node) + resolution.outcome.kind.str() +
                 (resolution.step->timedOut ? "!" : "");
    if (seen.insert(state).second)
      for (const std::string &word : session.possibleWords()) {
        pending.push_back(words);
        pending.back().push_back(word);
      }
  }
  return alwaysBefore;
}

std::vector<std::string> wordsFor(const Graph &graph, const Run &run) {
  std::vector<std::string> words;
  for (const Move &move : run)
    words.push_back(move.event ? graph[move.event].name.str()
                               : nameOf(graph, Need{move.node, move.outcome}));
  return words;
}

std::map<std::string, Words> replayed(const Graph &graph, const Run &run) {
  WordSession session(graph, {});
  auto permitAll = [&] {
    auto isBlock = [&](NodeId node) { return bool(graph[node].steps); };
    while (llvm::any_of(session.open, isBlock))
      session.say(graph.fullId(*llvm::find_if(session.open, isBlock)));
  };
  permitAll();
  for (const std::string &word : wordsFor(graph, run)) {
    session.say(word);
    permitAll();
  }
  std::map<std::string, Words> before;
  noteStory(session.story, before);
  return before;
}

bool agrees(const Graph &graph, const std::map<std::string, Words> &truth, NodeId node,
            const Need &need) {
  RuleVerdict verdict = decideRule(graph, {}, node, need);
  std::string id = graph.fullId(node);
  if (!truth.contains(id))
    return verdict.kind == Kind::NeverStarts;
  if (truth.at(id).contains(nameOf(graph, need)))
    return verdict.kind == Kind::Holds;
  return verdict.kind == Kind::Broken &&
         !replayed(graph, verdict.counterExample).at(id).contains(nameOf(graph, need));
}

TEST(Needs, VerdictsAndRunsEqualBruteForce) {
  EXPECT_TRUE(holdsWhereItApplies(0.03, [](Random &random) -> std::optional<std::string> {
    // A case takes hundreds of sessions, so this property takes only some of them.
    if (below(random, 15) > 0)
      return std::nullopt;
    Compilation compilation = compileFlow(randomFlow(random, 4));
    const Graph &graph = compilation.graphs[0].graph;
    auto truth = bruteForce(graph);
    if (!truth)
      return std::nullopt;
    for (NodeId source : graph.allNodes())
      for (const Outcome &outcome : outcomesOf(graph, source)) {
        std::string name = nameOf(graph, Need{source, outcome});
        FoundRun found = findRun(graph, {}, source, outcome);
        if (truth->contains(name) ? !replayed(graph, found.run).contains(name)
                                  : found.kind != FoundRun::Kind::Impossible)
          return "reaching " + name + " in " + std::string(compilation.source.text);
        for (NodeId node : graph.allNodes())
          if (!hasOneOutcome(graph[source]) && !agrees(graph, *truth, node, {source, outcome}))
            return graph.fullId(node) + " needs " + name + " in " +
                   std::string(compilation.source.text);
      }
    return "";
  }));
}

struct Flow {
  explicit Flow(ArrayRef<std::string> acts) : compilation(compileFlow(acts)) {}
  const Graph &graph() const { return compilation.graphs[0].graph; }
  RuleVerdict decide(StringRef node, StringRef need, const Options &options = {}) const {
    return decideRule(graph(), options, llvm::cantFail(readNodeId(graph(), node)),
                      llvm::cantFail(readNeed(graph(), need)));
  }
  std::string read(StringRef text) const {
    Expected<Need> need = readNeed(graph(), text);
    return need ? nameOf(graph(), *need) : llvm::toString(need.takeError());
  }

  Compilation compilation;
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a failure here fails the tests.
const std::vector<std::string> deploy = {
    R"(<dial-inform id="hello">Hello.</dial-inform>)",
    R"(<dial-ask id="go" response-type="confirm" yield="go:yes go:no">Ship?</dial-ask>)",
    R"(<dial-ask id="size"><dial-option value="small"/><dial-option value="large"/></dial-ask>)",
    R"(<dial-execute id="build"><step id="make">make</step></dial-execute>)",
    R"(<dial-execute id="ship" observe="go:yes"><step>make ship</step></dial-execute>)"};

TEST(Needs, AreReadWithNearNames) {
  Flow flow(deploy);
  EXPECT_EQ(flow.read("build/make = failure"), "build/make=failure");
  EXPECT_EQ(flow.read("size=large"), "size=choice:large");
  EXPECT_EQ(flow.read("biuld=success"), "the turn has no node 'biuld'; did you mean 'build'?");
  EXPECT_EQ(flow.read("make=success"), "the turn has no node 'make'; did you mean 'build/make'?");
  EXPECT_EQ(flow.read("build=sucess"),
            "block 'build' has no outcome 'sucess'; did you mean 'success'?");
  EXPECT_EQ(flow.read("go=confirmed"), "ask 'go' has no outcome 'confirmed'; it has yes and no");
  EXPECT_EQ(flow.read("go"), "'go' is not NODE=OUTCOME, as in 'go=yes' or 'build=success'");
}

TEST(Needs, ACounterExampleGoesOnWithoutTheNeed) {
  Flow flow(deploy);
  EXPECT_EQ(
      llvm::join(wordsFor(flow.graph(), flow.decide("ship", "build=success").counterExample), " "),
      "go=yes build/make=failure ship/step#1=success");
}

TEST(Needs, AnInformCountsOnceItIsShown) {
  Flow flow(deploy);
  EXPECT_EQ(flow.decide("ship", "hello=done").kind, Kind::Holds);
}

TEST(Needs, PastTheBudgetARuleIsUndecided) {
  EXPECT_EQ(Flow(deploy).decide("ship", "go=yes", {.joinBudget = 3}).kind, Kind::Undecided);
}

TEST(Needs, ParallelChainsStayWithinASmallBudget) {
  std::vector<std::string> acts;
  std::string ends;
  for (int chain = 0; chain < 20; ++chain) {
    std::string last;
    for (int link = 0; link < 10; ++link) {
      std::string id = "c" + std::to_string(chain) + "-" + std::to_string(link);
      acts.push_back("<dial-execute id='" + id + "' observe='" + last + "' yield='" + id + ":ok " +
                     id + ":failed'><step id='s'>true</step></dial-execute>");
      last = id + ":ok";
    }
    ends += last + " ";
  }
  acts.push_back("<dial-inform id='end' observe='" + ends + "'>Done.</dial-inform>");
  Flow flow(acts);
  Options options{.joinBudget = 50'000};
  EXPECT_EQ(flow.decide("end", "c7-3=success", options).kind, Kind::Holds);
  EXPECT_EQ(flow.decide("end", "c7-3/s=success", options).kind, Kind::Holds);
  EXPECT_EQ(flow.decide("end", "c7-3=failure", options).kind, Kind::Broken);
}

} // namespace
} // namespace dialc
