#include "Support/Property.h"
#include "Support/TestFileOracle.h"
#include "Testing/Reports.h"

namespace dialc {
namespace {

std::string reportOn(ArrayRef<FileVerdicts> found) {
  return printed([&](raw_ostream &out) { writeTestText(out, {found, true}); });
}

ModelTurn validTurn(Random &random, bool repeats) {
  for (;;) {
    ModelTurn turn = randomTurn(random, 5, repeats);
    // A block with no step cannot fail.
    turn.markup = replaceAll(turn.markup, "></dial-execute>", "><step>make</step></dial-execute>");
    if (!compileText(turn.markup).diagnostics.hasErrors())
      return turn;
  }
}

TEST(Testing, UpdateWritesTestsThatPassAndCoverAll) {
  EXPECT_TRUE(holds([](Random &random) -> std::string {
    ModelTurn turn = validTurn(random, true);
    std::string tests = testTexts(turn.markup, "", {.update = true}).back().source.text.str();
    std::vector<FileVerdicts> found =
        testTexts(turn.markup, tests, {.update = true, .coverage = true});
    TestTotals totals(found);
    return totals.allHold(true) && totals.tests > 0 && totals.updatedFiles == 0
               ? ""
               : turn.markup + tests + reportOn(found);
  }));
}

TEST(Testing, WithNoTestsCoverageListsJustWhatSomeChoiceOfOutcomesReaches) {
  EXPECT_TRUE(holds([](Random &random) -> std::string {
    ModelTurn turn = validTurn(random, false);
    std::set<std::string> expected, listed;
    turn.forEachChoice(
        [&](const std::vector<size_t> &choice) { expected.merge(turn.startedBy(choice)); });
    std::vector<FileVerdicts> found = testTexts(turn.markup, "", {.coverage = true});
    for (const Coverage::Gap &gap : found.front().coverage.value().gaps)
      if (!gap.node.contains('/'))
        listed.insert(gap.node);
    return listed == expected ? "" : turn.markup + reportOn(found);
  }));
}

TEST(Testing, EachCounterExampleFailsAsATestBecauseItsNodeStarts) {
  EXPECT_TRUE(holdsWhereItApplies(0.3, [](Random &random) -> std::optional<std::string> {
    ModelTurn turn = validTurn(random, true);
    const ModelNode &node = turn.nodes[below(random, turn.nodes.size())];
    const ModelNode &needed = turn.nodes[below(random, turn.nodes.size())];
    std::string need =
        needed.id + "=" + needed.outcomes[below(random, needed.outcomes.size())].first;
    std::string rule = "[[rule]]\nnode = '" + node.id + "'\nneeds = ['" + need + "']\n";
    std::vector<FileVerdicts> found = testTexts(turn.markup, rule);
    const TestVerdict &verdict = found.back().verdicts.at(0);
    if (verdict.holds() || StringRef(verdict.failures[0].message).contains("never start"))
      return std::nullopt;
    std::vector<FileVerdicts> pasted = testTexts(turn.markup, verdict.counterExample);
    std::string report = reportOn(pasted);
    bool failsRightly =
        TestTotals(pasted).failed == 1 && pasted.back().verdicts[0].failures.size() == 1 &&
        StringRef(pasted.back().verdicts[0].failures[0].message).contains(quote(node.id)) &&
        endsWith(pasted.back().verdicts[0].failures[0].message, "should not start");
    return failsRightly ? "" : turn.markup + rule + reportOn(found) + report;
  }));
}

TEST(Testing, AnyTextAndKeyComeBackFromToml) {
  EXPECT_TRUE(holds([](Random &random) -> std::string {
    std::string text = awkwardText(random) + "\x7F\U000E0041";
    std::string toml = tomlMember(text, tomlString(text));
    std::vector<TestFailure> faults;
    TomlValue root = readToml(toml, faults);
    const TomlValue *value = root.find(text);
    return value && value->text == text && value->range.end == toml.size() ? "" : toml;
  }));
}

TEST(Testing, ALetterBeyondAsciiIsNoWhiteSpaceInToml) {
  for (std::string letter : {"é", "я", "あ", "\uFEE0"}) {
    std::vector<TestFailure> faults;
    std::string toml = "name = \"\"\"\\\n  " + letter + "t\"\"\"";
    TomlValue root = readToml(toml, faults);
    ASSERT_TRUE(faults.empty());
    EXPECT_EQ(root.find("name")->text, letter + "t");
    readToml("name = " + letter, faults);
    EXPECT_EQ(faults.size(), 1U);
  }
}

TEST(Testing, JsonThatTomlCannotHoldBecomesAString) {
  EXPECT_EQ(tomlOfJson(R"({"a b":[1,2.50,true],"c":{}})"),
            R"({ "a b" = [1, 2.50, true], c = {} })");
  EXPECT_EQ(tomlOfJson("[null]"), R"("[null]")");
  EXPECT_EQ(tomlOfJson("[99999999999999999999]"), R"("[99999999999999999999]")");
}

TEST(Testing, AnEndlessLoopFailsItsTest) {
  StringRef turn = R"(<dial><dial-inform yield="go">Go.</dial-inform>
    <dial-ask id="q" response-type="confirm" observe="go|q:no" until="runs >= 1000000" yield="q:yes q:no">Now?</dial-ask></dial>)";
  std::string report = reportOn(testTexts(turn, "[[test]]\nanswers.q = 'no'\nstatus = 'ok'"));
  EXPECT_TRUE(report.contains("still looping")) << report;
}

} // namespace
} // namespace dialc
