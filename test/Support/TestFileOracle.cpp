#include "Support/TestFileOracle.h"

#include "Support/Oracles.h"
#include "Syntax/Json.h"
#include "Testing/Reports.h"

namespace dialc {
namespace {

constexpr StringRef fixedTurn = R"(<dial>
<dial-ask id="q" yield="q:given">Who, in {{town}}?</dial-ask>
<dial-execute id="b" observe="q:given" yield="b:done b:failed"><step id="s">./find {{q}}</step></dial-execute>
<dial-suggest id="p" action="pay" observe="b:done" yield="p:done">Pay?
  <dial-payload>{"to": "{{s.output.to}}"}</dial-payload></dial-suggest>
<dial-inform id="i" observe="p:done|b:failed">{{s.output}}</dial-inform>
</dial>)";

TestFile read(StringRef text) { return readTestFile(checkedInput({"t.dial-test.toml", text})); }

std::string rulesOf(StringRef text) {
  std::string rules;
  for (TestFile file = read(text); const TomlValue &rule : file.rules())
    rules += rule.toJson();
  return rules;
}

/// How many `#` stand outside of strings and keys, unless an escape spells one.
size_t countCommentMarks(StringRef text) {
  return text.count('#') - StringRef(read(text).root.toJson()).count('#');
}

} // namespace

std::vector<FileVerdicts> testTexts(StringRef turn, StringRef tests, const TestOptions &options) {
  return testTurn(compileText(turn), {}, {read(tests)}, options);
}

std::string judgeTestFile(StringRef text) {
  std::vector<FileVerdicts> found = testTexts(fixedTurn, text, {.coverage = true});
  if (!found.front().verdicts.empty())
    return "the fixed turn has an error";
  TestReport report{found, true};
  for (auto write : {writeTestText, writeTestGitHub, writeTestJUnit})
    if (std::string shown = printed([&](raw_ostream &out) { write(out, report); });
        !isUtf8(shown) || findNonXml(shown) != npos)
      return "a report has a raw control character: " + shown;
  if (checkJson(jsonObject([&](JsonWriter &json) { writeTestJson(json, report); })))
    return "the JSON report is no JSON";

  FileVerdicts updated = testTexts(fixedTurn, text, {.update = true}).back();
  StringRef after = updated.source.text;
  if (!updated.isUpdated) {
    // Only tests in an inline array cannot be added to.
    TestFile file = read(text);
    const TomlValue *tests = file.root.find("test");
    bool isRefused = llvm::any_of(updated.verdicts, [](const TestVerdict &verdict) {
      return verdict.kind == TestVerdict::Kind::File;
    });
    bool isInline = tests && (tests->members.empty() || tests->members.front().isInline);
    return isRefused && file.faults.empty() && !isInline ? "--update refuses a sound file" : "";
  }
  if (rulesOf(after) != rulesOf(text))
    return "a rule has changed: " + after.str();
  if (!text.contains('\\') && countCommentMarks(after) != countCommentMarks(text))
    return "a comment is lost: " + after.str();
  return testTexts(fixedTurn, after, {.update = true}).back().isUpdated
             ? "a second --update changes more: " + after.str()
             : "";
}

} // namespace dialc
