#include "IR/Outcomes.h"
#include "Frontend/Fixing.h"
#include "IR/NameList.h"
#include "Support/Property.h"
#include "Support/Verify.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// The written names that each outcome of the first act fires: "yes: go; no: hold".
std::string outcomes(const std::string &act) {
  Compilation compilation = compileText("<dial>" + act + "</dial>");
  const Graph &graph = compilation.graphs.front().graph;
  std::vector<std::string> lines;
  for (const Outcome &outcome : outcomesOf(graph, NodeId(0))) {
    std::string names;
    forEachFired(graph, NodeId(0), outcome, [&](const Yield &yield) {
      names += yield.implicit ? "" : " " + graph[yield.event].name.str();
    });
    if (!names.empty())
      lines.push_back(nameOf(graph, outcome) + ":" + names);
  }
  return llvm::join(lines, "; ");
}

std::string confirm(const std::string &names) {
  return R"(<dial-ask response-type="confirm" yield=")" + names + "\"/>";
}

std::string block(const std::string &names) {
  return "<dial-execute yield=\"" + names + "\"><step>true</step></dial-execute>";
}

std::string choice(const std::string &names, ArrayRef<std::string> values) {
  std::string options;
  for (const std::string &value : values)
    options += "<dial-option value=\"" + value + "\"/>";
  return "<dial-ask yield=\"" + names + "\">" + options + "</dial-ask>";
}

TEST(Outcomes, WordsComeBeforeOrder) {
  EXPECT_EQ(outcomes(confirm("declined sure")), "yes: sure; no: declined");
  EXPECT_EQ(outcomes(block("vm:down vm:failed")), "success: vm:down; failure: vm:failed");
  EXPECT_EQ(outcomes(block("sent failed-to-send")), "success: sent; failure: failed-to-send");
}

TEST(Outcomes, OrderDecidesAPair) {
  EXPECT_EQ(outcomes(confirm("sail anchor")), "yes: sail; no: anchor");
  EXPECT_EQ(outcomes(R"(<dial-delegate to="x" yield="taken busy"/>)"),
            "accepted: taken; rejected: busy");
  EXPECT_EQ(outcomes(block("mail.sent mail.bounced")), "success: mail.sent; failure: mail.bounced");
  EXPECT_EQ(outcomes(block("header footer")), "success: header footer");
  EXPECT_EQ(outcomes(block("mail.sent mail.done")), "success: mail.sent mail.done");
}

TEST(Outcomes, SomeWordsAreOnlyContraryOnACommand) {
  EXPECT_EQ(outcomes(block("purged-expired")), "success: purged-expired");
  EXPECT_EQ(outcomes(block("key:valid key:expired")), "success: key:valid; failure: key:expired");
  EXPECT_EQ(outcomes(block("card:denied card:failed")),
            "success: card:denied; failure: card:failed");
}

TEST(Outcomes, TheSecondOfAPairIsAGuessUnlessContraryAndOfOneStem) {
  auto isGuess = [](const std::string &act) {
    return compileText("<dial>" + act + "</dial>").graphs.front().graph.yields.back().isGuess;
  };
  EXPECT_TRUE(isGuess(block("api:up api:lost")));
  EXPECT_TRUE(isGuess(block("up down")));
  EXPECT_FALSE(isGuess(block("api:up api:down")));
  EXPECT_TRUE(isGuess(confirm("ship hold")));
  EXPECT_FALSE(isGuess(confirm("parcel:ship parcel:hold")));
}

TEST(Outcomes, AFailureIsATimeoutOnlyIfItHasNoNameOfItsOwn) {
  EXPECT_EQ(outcomes(block("a:done a:timeout")), "success: a:done; failure: a:timeout");
  EXPECT_EQ(outcomes(block("a:sent a:timeout a:lost")),
            "success: a:sent; failure: a:lost; timeout: a:timeout a:lost");
}

TEST(Outcomes, ADismissedProposalHasNotFailed) {
  EXPECT_EQ(outcomes(R"(<dial-suggest action="a" yield="added left a:failed"/>)"),
            "selected: added; dismissed: left; failed: a:failed");
}

TEST(Outcomes, ANameFindsItsOption) {
  EXPECT_EQ(outcomes(choice("useTea USE_COFFEE", {"coffee", "tea"})),
            "choice:coffee: USE_COFFEE; choice:tea: useTea");
  EXPECT_EQ(outcomes(choice("tea nothing", {"tea", "water"})),
            "choice:tea: tea; choice:water: nothing");
  EXPECT_EQ(outcomes(choice("milk no-milk", {"milk", "black"})),
            "choice:milk: milk; choice:black: no-milk");
  EXPECT_EQ(outcomes(choice("tea:chosen tea:declined", {"green", "black", "No thanks"})),
            "choice:green: tea:chosen; choice:black: tea:chosen; choice:No thanks: tea:declined; "
            "dismissed: tea:declined");
}

TEST(NameList, OperatorsPartNamesButNotWithinThem) {
  auto spelt = [](StringRef list) {
    std::string text;
    for (const ListedName &name : splitNames(list))
      text += " +|"[static_cast<size_t>(name.after)] + name.text.str();
    return text;
  };
  EXPECT_EQ(spelt("a, b,c"), " a b c");
  EXPECT_EQ(spelt("a|b + c || d+e"), " a|b+c|d+e");
  EXPECT_EQ(spelt("c++:built age:18+ tz:+1 +1"), " c++:built age:18+ tz:+1 +1");
  EXPECT_EQ(spelt("|a|"), " a");
}

size_t countAmbiguous(const Compilation &compilation) {
  return llvm::count_if(compilation.diagnostics,
                        [](const Diagnostic &each) { return each.code == Code::AmbiguousOutcome; });
}

TEST(Outcomes, FixesMendEveryAmbiguousOutcome) {
  static const std::vector<std::string> words = {
      "go", "wait", "hold",    "stop", "confirmed", "cancelled",  "abort",         "done", "failed",
      "up", "down", "timeout", "red",  "skipped",   "not-merged", "declined-by-me"};
  size_t cases = 0;
  size_t ambiguous = 0;
  EXPECT_TRUE(holds([&](Random &random) {
    std::string stem = below(random, 2) == 0 ? "job:" : "";
    std::string names;
    std::string observers;
    for (size_t count = 1 + below(random, 3); count > 0; --count) {
      std::string name = stem + words[below(random, words.size())];
      names += name + " ";
      observers += below(random, 2) == 0
                       ? "<dial-execute observe=\"" + name + "\"><step>true</step></dial-execute>"
                       : "<dial-inform observe=\"" + name + "\"/>";
    }
    const std::string acts[] = {confirm(names), block(names), choice(names, {"red", "blue"}),
                                "<dial-suggest yield=\"" + names + "\"/>",
                                "<dial-ask yield=\"" + names + "\"/>"};
    std::string turn = "<dial>" + acts[below(random, std::size(acts))] + observers + "</dial>";
    Compilation compilation = compileText(turn);
    ++cases;
    ambiguous += countAmbiguous(compilation) > 0 ? 1 : 0;
    fixAll(compilation, Safety::Guess, {});
    // Only the author can say whether a command follows the yes of `keep delete`.
    if (observers.contains("<step>") &&
        llvm::any_of(compilation.diagnostics, [](const Diagnostic &left) {
          return left.message.contains("stands first, like a yes");
        }))
      return std::string();
    return countAmbiguous(compilation) == 0 ? verify(compilation.graphs.front().graph)
                                            : turn + "\n" + compilation.source.text.str();
  }));
  EXPECT_GT(ambiguous * 5, cases) << "too few of the turns are ambiguous";
}

TEST(Verify, FindsANameThatLeftItsScope) {
  Compilation compilation =
      compileText(R"(<dial-execute yield="a"><step yield="b">true</step></dial-execute>)");
  Graph &graph = compilation.graphs.front().graph;
  EXPECT_EQ(verify(graph), "");
  graph.yields.back().event = graph.yields.front().event;
  EXPECT_NE(verify(graph), "");
}

} // namespace
} // namespace dialc
