#include "Review/Diff.h"
#include "Emit/Conversion.h"
#include "Emit/Fmt.h"
#include "Review/Flows.h"
#include "Review/Needs.h"

#include "llvm/Support/Regex.h"

namespace dialc {
namespace {

using Acts = std::vector<std::string>;

/// Dead nodes and other faults of the flow are let through, since random turns are full of them.
std::vector<Change> changesOf(const Compilation &before, const Compilation &after) {
  auto anyCode = [](Code) { return true; };
  return diff(ValidTurn::despite(before, anyCode), ValidTurn::despite(after, anyCode), {});
}

std::string messagesOf(const Compilation &before, const Compilation &after) {
  std::string messages;
  for (const Change &change : changesOf(before, after))
    messages += change.message + "\n";
  return messages;
}

std::string faultUnlessSame(const Compilation &before, const Compilation &after) {
  std::string messages = messagesOf(before, after);
  return messages.empty()
             ? ""
             : messages + std::string(before.source.text) + std::string(after.source.text);
}

std::string withoutIds(std::string act) {
  llvm::Regex id(" id=\"[a-z0-9]*\"");
  while (id.match(act))
    act = id.sub("", act);
  return act;
}

TEST(Diff, FormatOrderAndNamesOfEventsDoNotCount) {
  EXPECT_TRUE(holds([](Random &random) {
    Acts acts = randomFlow(random, 8);
    for (std::string &act : acts)
      if (below(random, 4) > 0)
        act = withoutIds(act);
    Compilation before = compileFlow(acts);
    std::ranges::shuffle(acts, random);
    for (std::string &act : acts)
      act = replaceAll(replaceAll(act, ":ok", "z:done"), ":failed", "z:error");
    Compilation after = compileFlow(acts);
    Diagnostics faults;
    Settings settings;
    settings.options.externals = {"tick"};
    std::string formatted = formatEnvelopes(after, nullptr, faults);
    return faultUnlessSame(before, after) +
           faultUnlessSame(before, compileText(formatted, "test.dial", settings));
  }));
}

TEST(Diff, ABlockIsTheSameAsWuceAndBack) {
  EXPECT_TRUE(holdsWhereItApplies(0.5, [](Random &random) -> std::optional<std::string> {
    std::string steps =
        randomSteps(random) + "<step>echo " + asReferences(awkwardText(random)) + "</step>";
    std::string text = "<dial><dial-execute id='all'>" +
                       (below(random, 2) == 0 ? withoutIds(steps) : steps) +
                       "</dial-execute></dial>";
    Compilation block = compileAnyCommands(text, "test.dial");
    if (!ValidTurn::of(block))
      return std::nullopt;
    Target target = below(random, 2) == 0 ? Target::JsonWuce : Target::XmlWuce;
    std::string wuce = llvm::cantFail(convert(block, target, "", {})).text;
    Compilation flow = compileAnyCommands(wuce, "test.wuce");
    std::string back = llvm::cantFail(convert(flow, Target::Dial, "", {})).text;
    return faultUnlessSame(block, flow) +
           faultUnlessSame(block, compileAnyCommands(back, "test.dial"));
  }));
}

/// Edits one word of one act, which may or may not change the meaning.
Acts edited(Acts acts, Random &random) {
  static const std::vector<std::pair<StringRef, StringRef>> edits = {
      {"e0", "e1"},
      {"e1", "e2"},
      {"e2", "e0"},
      {"e3", "e9"},
      {"+", "|"},
      {"|", "+"},
      {">= 2", ">= 3"},
      {">= 2", ">= 1"},
      {"x:ok", "y:ok"},
      {":ok", ":failed"},
      {":failed", ":ok"},
      {":failed", ":timeout"},
      {"tick", "e0:ok"},
      {" yield=\"x:ok\"", ""},
      {"x:ok x:failed", "x:ok y:ok x:failed"}};
  for (;;) {
    std::string &act = acts[below(random, acts.size())];
    auto [from, to] = edits[below(random, edits.size())];
    if (size_t at = StringRef(act).find(from, below(random, act.size())); at != npos) {
      act.replace(at, from.size(), to);
      return acts;
    }
  }
}

/// A step that has no name for a timeout reports it as a failure.
std::string storyOf(const WordSession &session) {
  Acts story;
  for (const std::string &word : session.story)
    story.push_back(replaceAll(word, "=timeout", "=failure"));
  llvm::sort(story);
  return llvm::join(story, " ") + " " + nameOf(session.record().status()).str();
}

TEST(Diff, IfItIsTheSameThenRunsAgree) {
  EXPECT_TRUE(holdsWhereItApplies(0.1, [](Random &random) -> std::optional<std::string> {
    Acts acts = randomFlow(random, 5);
    Compilation before = compileFlow(acts);
    Compilation after = compileFlow(edited(acts, random));
    if (!changesOf(before, after).empty())
      return std::nullopt;
    for (int attempt = 0; attempt < 10; ++attempt) {
      WordSession older(before.graphs[0].graph, {});
      WordSession newer(after.graphs[0].graph, {});
      for (int move = 0; move < 20; ++move) {
        Acts words = older.possibleWords();
        if (storyOf(older) != storyOf(newer) || words != newer.possibleWords())
          return std::string(before.source.text) + std::string(after.source.text);
        if (words.empty())
          break;
        const std::string &word = words[below(random, words.size())];
        older.say(word);
        newer.say(word);
      }
    }
    return "";
  }));
}

/// "BLOCK QUESTION=yes" for each yes that a rule proves a block to need.
std::set<std::string> provenYeses(const Graph &graph) {
  std::set<std::string> proven;
  for (NodeId block : graph.outer().nodes)
    for (NodeId ask : graph.outer().nodes)
      if (Need yes{ask, outcomeOn(graph, ask, Side::Positive)};
          graph[block].steps && graph[ask].isQuestion() &&
          decideRule(graph, {}, block, yes).kind == RuleVerdict::Kind::Holds)
        proven.insert(graph.fullId(block) + " " + nameOf(graph, yes));
  return proven;
}

TEST(Diff, AYesIsLostWhereARuleStopsHolding) {
  EXPECT_TRUE(holdsWhereItApplies(0.002, [](Random &random) -> std::optional<std::string> {
    Acts acts = randomFlow(random, 5);
    Compilation before = compileFlow(acts);
    Compilation after = compileFlow(edited(acts, random));
    if (before.diagnostics.hasErrors() || after.diagnostics.hasErrors())
      return std::nullopt;
    std::set<std::string> expected = provenYeses(before.graphs[0].graph);
    for (const std::string &kept : provenYeses(after.graphs[0].graph))
      expected.erase(kept);
    std::set<std::string> lost;
    for (const Change &change : changesOf(before, after))
      for (const std::string &yes : change.needs)
        lost.insert(change.node + " " + yes);
    if (lost != expected)
      return std::string(before.source.text) + std::string(after.source.text);
    return lost.empty() ? std::nullopt : std::optional("");
  }));
}

struct OneEdit {
  const char *name;
  StringRef from, to;
  /// Empty if the meaning stays.
  StringRef messages;
};

constexpr StringRef shop = R"(<dial>
<dial-ask id="size" timeout="30" yield="size:chosen size:declined">Size?
  <dial-option value="small">Small</dial-option><dial-option value="large"/></dial-ask>
<dial-execute id="order" observe="choice:large" yield="order:done order:failed" until="runs >= 2">
  <step id="send" env="shell">./send {{size}} {{cost.output}}</step>
</dial-execute>
<dial-execute><step>./cost</step></dial-execute>
<dial-suggest id="note" action="note.add" observe="order:done">Note it?</dial-suggest>
<dial-declare context-key="noteSuggestion">{"title": "Order", "count": 1}</dial-declare>
<dial-declare context-key="tone">warm</dial-declare><dial-declare context-key="tone">cool</dial-declare>
<dial-inform observe="order:failed">Sorry.<dial-payload>{"size": {{size}}}</dial-payload></dial-inform>
<dial-delegate id="desk" to="support"><dial-context>Urgent</dial-context></dial-delegate>
</dial>)";

constexpr OneEdit oneEdits[] = {
    {"Command", "./send", "./post", "step 'order/send' changed\n"},
    {"Env", "\"shell\"", "\"python\"", "step 'order/send' changed: env\n"},
    {"DefaultEnv", " env=\"shell\"", "", ""},
    {"Prose", "Sorry", "Oh", "'inform#1' changed\n"},
    {"Timeout", "\"30\"", "\"31\"", "ask 'size' changed: timeout\n"},
    {"TimeoutSpelling", "\"30\"", "\"30.0\"", ""},
    {"Until", ">= 2", ">= 3", "block 'order' changed: until\n"},
    {"UntilSpelling", "runs >= 2", "runs>=2", ""},
    {"OptionLabel", ">Small<", ">Tiny<", "ask 'size' changed: option\n"},
    {"OptionDefault", "\"large\"/", "\"large\" default=\"true\"/", "ask 'size' changed: option\n"},
    {"OptionNoDefault", "\"large\"/", "\"large\" default=\"false\"/", ""},
    {"Arguments", "\"count\": 1", "\"count\": 2", "suggest 'note' changed: arguments\n"},
    {"ArgumentsLayout", ", \"count\": 1", ",\n  \"count\":1", ""},
    {"Action", "note.add", "note.set", "suggest 'note' changed: action\n"},
    {"Payload", "{\"size\"", "{\"kind\"", "'inform#1' changed: payload\n"},
    {"PayloadLayout", "{\"size\": {{size}}}", "{ \"size\":{{size}} }", ""},
    {"QuotedReference", ": {{size}}}", ": \"{{size}}\"}", "'inform#1' changed: payload\n"},
    {"LiteralBrace", "send {{size}}", "send &#123;{size}}", "step 'order/send' changed\n"},
    {"Context", "Urgent", "Later", "delegate 'desk' changed: context\n"},
    {"QuestionId", " id=\"desk\"", "", "'delegate#1' changed: id\n"},
    {"OtherId", "<dial-inform", "<dial-inform id=\"sorry\"", ""},
    {"IdThatAReferenceNames", "<step>", "<step id=\"cost\">",
     "step 'order/send' changed: values\n"},
    {"OrderOfDeclares", R"(warm</dial-declare><dial-declare context-key="tone">cool)",
     R"(cool</dial-declare><dial-declare context-key="tone">warm)",
     "'declare#2' changed\n'declare#3' changed\n"},
    {"AnyOption", "choice:large", "size:chosen",
     "block 'order' no longer needs: size=choice:large\nblock 'order' changed: condition\n"},
};

class DiffOfOneEdit : public testing::TestWithParam<OneEdit> {};

TEST_P(DiffOfOneEdit, IsJustThatEdit) {
  std::string after = replaceAll(shop, GetParam().from, GetParam().to);
  ASSERT_NE(after, shop);
  EXPECT_EQ(messagesOf(compileText(shop), compileText(after)), GetParam().messages.str());
}

INSTANTIATE_TEST_SUITE_P(Diff, DiffOfOneEdit, testing::ValuesIn(oneEdits),
                         [](const auto &each) { return each.param.name; });

} // namespace
} // namespace dialc
