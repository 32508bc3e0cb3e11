#include "Support/Property.h"
#include "Syntax/Envelopes.h"
#include "Syntax/MarkupReader.h"
#include "Syntax/ReplyStream.h"
#include "Syntax/TextLayout.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace dialc {
namespace {

using Kind = StreamEvent::Kind;

/// What a client has on its screen.
struct Screen {
  std::string prose;
  /// The text of the act that is open.
  std::string text;
  std::vector<std::string> acts;

  void operator()(const StreamEvent &event) {
    if (event.kind == Kind::Reset)
      *this = {};
    else if (event.kind == Kind::Act)
      acts.push_back(describe(event.node, *event.act, std::exchange(text, {})));
    else
      (event.kind == Kind::Prose ? prose : text) += event.text;
  }

  static std::string describe(StringRef node, const Item &act, StringRef shown) {
    std::string line = node.str() + " shows '" + shown.str() + "'";
    for (const Item &item : act.descendants())
      line += " " + std::to_string(item.range.begin) + "-" + std::to_string(item.range.end);
    return line;
  }

  std::string all() const { return prose + "\n--\n" + text + "\n--\n" + llvm::join(acts, "\n"); }
};

Screen streamed(StringRef reply, function_ref<size_t()> chunkSize, bool ends = true) {
  Screen screen;
  ReplyStream stream;
  for (StringRef rest = reply; !rest.empty();) {
    StringRef chunk = rest.take_front(chunkSize());
    rest = rest.drop_front(chunk.size());
    stream.push(chunk, screen);
  }
  if (ends)
    stream.end(screen);
  return screen;
}

Screen byBytes(StringRef reply, bool ends = true) {
  return streamed(reply, [] { return 1; }, ends);
}

/// The acts of a reply that has no syntax error, from the whole text's tree.
std::optional<std::vector<std::string>> actsOf(StringRef reply) {
  Diagnostics diagnostics;
  Tree tree = readMarkup(reply, {0, reply.size()}, diagnostics);
  SmallVector<const Item *, 1> envelopes = findEnvelopes(tree, false, diagnostics);
  if (diagnostics.hasErrors())
    return std::nullopt;
  std::vector<std::string> acts;
  for (const Item *envelope : envelopes) {
    std::map<Tag, uint32_t> counts;
    for (const Item &act : envelope->children())
      if (isAct(act.tag))
        acts.push_back(Screen::describe(
            localIdOf(act, ++counts[act.tag]), act,
            isShownAsItArrives(act.tag) && !act.find("observe") ? textValue(act) : ""));
  }
  return acts;
}

std::string somePieces(Random &random, size_t most, bool withFaults) {
  static const std::vector<std::string> harmless = {"word",
                                                    " ",
                                                    " and ",
                                                    "\n",
                                                    "\n  ",
                                                    "\n    ",
                                                    "\r\n",
                                                    "\t",
                                                    "é",
                                                    "😀",
                                                    "&amp;",
                                                    "&#32;",
                                                    "&",
                                                    "a < b",
                                                    "<b>",
                                                    "`x`",
                                                    "`<dial-ask>`",
                                                    "<!-- c -->",
                                                    "[1]",
                                                    "\n> <dial-phatic signal='q'/>\n",
                                                    "\n```js\n<dial-inform>x</dial-inform>\n```\n",
                                                    " a <think> tag",
                                                    " ends at </think>. "};
  static const std::vector<std::string> faulty = {"`",
                                                  "```",
                                                  "\n```\n",
                                                  "\n~~~\n",
                                                  "<",
                                                  "<!--",
                                                  "-->",
                                                  "<![CDATA[",
                                                  "]]>",
                                                  "]",
                                                  "\"",
                                                  "'",
                                                  ">",
                                                  "<dial>",
                                                  "</dial>",
                                                  "<dial-inform>",
                                                  "</dial-inform>",
                                                  "</dial-inform \n>",
                                                  "<dial-ask id=a b",
                                                  "<dial-ask id=“a",
                                                  "<dial-inform id=\"",
                                                  "<step>",
                                                  "</step>",
                                                  "</dial-execute>",
                                                  "<dial-aks>",
                                                  "<dial-payload>",
                                                  "</dial-payload>",
                                                  "<think>",
                                                  "\n<think>",
                                                  "◁think▷",
                                                  "◁/think▷",
                                                  "<|channel|>analysis<|message|>",
                                                  "<|end|>",
                                                  "</think>",
                                                  "\n</think>\n",
                                                  "[THINK]",
                                                  "[/THINK]",
                                                  "<|channel>thought",
                                                  "<channel|>",
                                                  "&am",
                                                  "/>",
                                                  "<wuce>"};
  std::string text;
  for (size_t count = below(random, most + 1); count > 0; --count) {
    const auto &pieces = withFaults && below(random, 4) == 0 ? faulty : harmless;
    text += pieces[below(random, pieces.size())];
  }
  return text;
}

std::string randomReply(Random &random) {
  static const std::vector<std::vector<std::string>> acts = {
      {"<dial-inform>", "<![CDATA[ <i>]] &amp;\n ]]>", "</dial-inform>"},
      {"<dial-inform id=\"a>b\">", "<dial-payload>1</dial-payload>", "</dial-inform>"},
      {"<dial-acknowledge>\n    ", "", "</dial-acknowledge>"},
      {"<dial-inform observe='x'>", "", "</dial-inform>"},
      {"<dial-ask>", "<dial-option value='v'/>", "</dial-ask>"},
      {"<dial-declare context-key='k'>{", "<!-- c --> <!-- d -->", "</dial-declare>"}};
  static const std::vector<std::pair<std::string, std::string>> frames = {
      {"<dial>", "</dial>"},
      {"\n<dial>\n", "\n</dial>\n"},
      {"\n```xml\n<dial>", "</dial>\n```\n"},
      {"\n<think>\n<dial>", "</dial>\n</think>\n"},
      {"<dial>", "</dial></think>"}};
  bool withFaults = below(random, 2) == 0;
  auto text = [&](size_t most) { return somePieces(random, most, withFaults); };
  std::string reply = text(3);
  for (size_t count = 1 + below(random, 3); count > 0; --count) {
    const auto &[opener, closer] = frames[below(random, frames.size())];
    reply += opener;
    for (size_t left = below(random, 4); left > 0; --left) {
      const auto &act = acts[below(random, acts.size())];
      reply += act[0] + text(5) + act[1] + text(5) + act[2];
    }
    if (below(random, 3) == 0)
      reply += "<dial-execute><step>ls" + (withFaults ? text(3) : "") + "</step></dial-execute>";
    reply += closer + text(3);
  }
  return withFaults && below(random, 4) == 0 ? reply.substr(0, below(random, reply.size())) : reply;
}

TEST(Stream, GivesTheSameHoweverItIsCut) {
  EXPECT_TRUE(holds([](Random &random) {
    for (int round = 0; round < 10; ++round) {
      std::string reply = randomReply(random);
      std::string whole = streamed(reply, [] { return npos; }).all();
      for (const Screen &cut :
           {byBytes(reply), streamed(reply, [&] { return 1 + below(random, 24); })})
        if (cut.all() != whole)
          return reply + "\n== whole:\n" + whole + "\n== cut:\n" + cut.all();
    }
    return std::string();
  }));
}

TEST(Stream, GivesTheActsAndTextOfTheWholeRead) {
  EXPECT_TRUE(holdsWhereItApplies(0.3, [](Random &random) -> std::optional<std::string> {
    std::string reply = randomReply(random);
    std::optional<std::vector<std::string>> acts = actsOf(reply);
    if (!acts || !checkedInput({.text = reply}).faults.empty())
      return std::nullopt;
    Screen screen = streamed(reply, [&] { return 1 + below(random, 8); });
    return screen.acts == *acts ? "" : reply + "\n==\n" + llvm::join(*acts, "\n") + screen.all();
  }));
}

TEST(Stream, KeepsAnActWholeWhileItsBufferGrows) {
  std::string id = "a>" + std::string(20'000, 'b');
  std::string reply = "<dial><dial-inform id=\"" + id + "\">\n";
  while (reply.size() < 100'000)
    reply += "  one &amp; two <!-- > -->\n";
  reply += "</dial-inform>";
  EXPECT_EQ(streamed(reply, [] { return 4; }, false).acts, actsOf(reply + "</dial>"));
}

TEST(Stream, ShowsTextAndActsBeforeTheEnd) {
  EXPECT_EQ(byBytes("Hi.\n<dial><dial-inform>\n  One\n  two &amp; thr", false).text,
            "One\ntwo & thr");
  EXPECT_EQ(byBytes("<dial><dial-inform><![CDATA[a & b]", false).text, "a & b");
  EXPECT_EQ(byBytes("<dial><dial-inform>a <!-- c --> `<dial-ask>` b", false).text,
            "a  `<dial-ask>` b");
  EXPECT_EQ(byBytes("<think>a</think><dial><dial-phatic signal=\"a>b\"/>", false).acts,
            std::vector<std::string>{"phatic#1 shows ''"});
}

TEST(Stream, ShowsNoPieceOfATagAnEntityOrReasoning) {
  for (StringRef tail : {"<", "</dial-inf", "&am", "<b class=\"x", "<!-- c", "\xF0\x9F"})
    EXPECT_EQ(byBytes("<dial-inform>a" + tail.str(), false).text, "a") << tail.str();
  for (StringRef tail : {"<di", "<thi", "<think>secret", "[THI", "<|channel>thought x", "◁thi",
                         "<|start|>assistant<|channel|>fin", "```xml\n"})
    EXPECT_EQ(byBytes("a\n" + tail.str(), false).prose, "a\n") << tail.str();
  EXPECT_EQ(byBytes("<dial-inform>a</dial-inf").text, "a");
}

TEST(Stream, ShowsNoTokenOfAChatTemplate) {
  EXPECT_EQ(byBytes("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final"
                    "<|message|>Yes — ◁ it is.<|return|>",
                    true)
                .prose,
            "Yes — ◁ it is.");
}

TEST(Stream, ResetsForALoneCloserAndForAnUnfencedEnvelope) {
  std::string draft = "Hm. <dial><dial-inform id=\"draft\"/></dial>";
  EXPECT_EQ(byBytes(draft, false).acts.size(), 1U);
  EXPECT_EQ(byBytes(draft + "</think>Which?", false).all(), "Which?\n--\n\n--\n");

  std::string example = "```xml\n<dial><dial-inform id=\"example\"/></dial>\n```\n";
  Screen screen = byBytes(example + "<dial><dial-inform id=\"real\"/>", false);
  EXPECT_EQ(screen.prose, example);
  EXPECT_EQ(screen.acts, std::vector<std::string>{"real shows ''"});
}

TEST(Stream, LeavesTheTurnsOwnFenceOutOfTheProse) {
  EXPECT_EQ(byBytes("\xEF\xBB\xBFSure:\n```xml\n<dial><dial-inform/></dial>\n```\nBye.").prose,
            "Sure:\n\nBye.");
}

TEST(Stream, StopsAtAByteThatIsNotText) {
  EXPECT_EQ(byBytes("<dial-inform>a\xFF b</dial-inform>").all(), "\n--\na\n--\n");
}

} // namespace
} // namespace dialc
