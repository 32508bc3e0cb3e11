#include "Host/Description.h"
#include "IR/Outcomes.h"
#include "Lsp/Completion.h"
#include "Lsp/DeadNodes.h"
#include "Lsp/Hover.h"
#include "Lsp/Outline.h"
#include "Lsp/Rename.h"
#include "Lsp/Rewrites.h"
#include "Support/Property.h"

namespace dialc::lsp {
namespace {

struct Sample {
  InputKind kind;
  StringRef text;
};

constexpr Sample samples[] = {
    {InputKind::Reply,
     R"(<dial><dial-ask id="q" context-key="k" yield="to:é"><dial-option value="é">😀</dial-option>)"
     R"(<dial-yield name="to:é"/></dial-ask><dial-acknowledge of="q" observe="to:é|x">{{q}} {{k}}</dial-acknowledge></dial>)"},
    {InputKind::Reply,
     "<dial>\r\n<dial-execute id='b' yield='ok'><step id=\"s\" yield=\"a\">ls</step>\r\n"
     "<step observe=\"a\"><![CDATA[cat {{b.s.output}}]]></step></dial-execute><!-- c --></dial>"},
    {InputKind::Reply,
     R"(<dial-suggest action="send">?</dial-suggest><dial-declare context-key="aSuggestion">)"
     R"({"to": ["a", {"b": 1}]}</dial-declare><dial-inform>{{aSuggestion.to.1.b}}</dial-inform>)"},
    {InputKind::Reply, R"(<wuce><wuce-step stepName="s" actionDomain="filesystem" actionType="cd" )"
                       R"(actionMeta='{"path": "/"}' yield="a"/><step observe="a host"/></wuce>)"},
    {InputKind::JsonWuce,
     R"([{"stepName": "s", "actionMeta": {"path": "{{s.output}}"}, "yield": ["a", "\u00e9"]},)"
     "\n{\"observe\": \"a host\"}]"},
    {InputKind::Markdown, "Use `<dial>`:\n\n```xml\n<dial-inform yield=\"a\">é</dial-inform>\n"
                          "<dial-inform observe=\"a\"/>\n```\n\n<dial-phatic signal=\"x\"/>\n"},
};

Settings settingsWithHost() {
  auto host = std::make_shared<HostDescription>();
  llvm::cantFail(host->addActions(
      R"([{"name": "send", "inputSchema": {"properties": {"to": {"items": {"enum": ["a", 1]}}}}}])",
      "actions"));
  return {.options = {.externals = {"host"}, .host = host}};
}

/// Cuts out, repeats or adds pieces. An editor's text is always UTF-8, so whole characters.
std::string mutated(Random &random, std::string text) {
  static constexpr StringRef pieces[] = {
      "<",  ">",  "</",           "/>",       "\"", "'", "=",     "{{", "}}",     "{",    "]",
      "\\", "\r", "\n",           " ",        "|",  "+", "&amp;", "😀", "<step ", "<!--", "```",
      ",",  ":",  " yield=\"a\"", " id=\"q\""};
  auto place = [&](size_t from, size_t reach) {
    size_t at = std::min(from + below(random, reach + 1), text.size());
    while (at < text.size() && isContinuationByte(text[at]))
      ++at;
    return at;
  };
  for (size_t count = below(random, 4); count > 0; --count) {
    size_t begin = place(0, text.size());
    size_t size = place(begin, 20) - begin;
    if (size_t choice = below(random, 3); choice == 0)
      text.erase(begin, size);
    else
      text.insert(begin, choice == 1 ? text.substr(begin, size)
                                     : pieces[below(random, std::size(pieces))].str());
  }
  return below(random, 3) == 0 ? text.substr(0, place(0, text.size())) : text;
}

/// Asks for every feature, and holds each range to what the protocol needs.
class Prober {
public:
  std::string probe(const Snapshot &snapshot) {
    text = snapshot.text();
    fault.clear();
    checkOutline(outline(snapshot), {0, text.size()});
    checkEdits(format(snapshot), "formatting");
    checkEdits(fixSafely(snapshot), "the safe fixes");
    for (const DeadNode &dead : findDeadNodes(snapshot, SIZE_MAX))
      checkRange(dead.range, "a dead node");
    for (const Diagnostic &diagnostic : snapshot.compilation.diagnostics)
      if (diagnostic.fix)
        checkEdits(diagnostic.fix->edits, titleOfFix(snapshot, diagnostic));
    for (size_t offset = 0; offset <= text.size() && fault.empty(); ++offset)
      if (isBoundary(offset))
        probeAt(snapshot, offset);
    return fault.empty() ? "" : fault + " in:\n" + text.str();
  }

  size_t completionCount = 0, hoverCount = 0, renameCount = 0;

private:
  void probeAt(const Snapshot &snapshot, size_t offset) {
    if (Completions found = complete(snapshot, offset); !found.offers.empty()) {
      ++completionCount;
      checkRange(found.range, "a completion", offset);
    }
    if (std::optional<Hover> found = hover(snapshot, offset)) {
      ++hoverCount;
      checkRange(found->range, "a hover", offset);
    }
    std::optional<Symbol> symbol = symbolAt(snapshot, offset);
    if (!symbol)
      return;
    for (const Occurrence &occurrence : symbol->occurrences)
      checkRange(occurrence.range, "an occurrence");
    if (auto edits = llvm::expectedToOptional(rename(snapshot, *symbol, "fresh"))) {
      ++renameCount;
      checkEdits(*edits, "a renaming");
    }
  }

  bool isBoundary(size_t at) const {
    return at == text.size() || (at < text.size() && !isContinuationByte(text[at]));
  }

  void checkRange(Range range, StringRef what, std::optional<size_t> cursor = std::nullopt) {
    if (range.begin > range.end || !isBoundary(range.begin) || !isBoundary(range.end) ||
        (cursor && !touches(range, *cursor)))
      fault = (what + " has the range " + Twine(range.begin) + "-" + Twine(range.end)).str();
  }

  void checkEdits(ArrayRef<Edit> edits, StringRef what) {
    uint32_t end = 0;
    for (const Edit &edit : edits) {
      checkRange(edit.range, what);
      if (edit.range.begin < std::exchange(end, edit.range.end))
        fault = "the edits of " + what.str() + " overlap";
    }
  }

  void checkOutline(ArrayRef<OutlineEntry> entries, Range parent) {
    for (const OutlineEntry &entry : entries) {
      checkRange(entry.range, "an entry of the outline");
      if (!parent.contains(entry.range) || !entry.range.contains(entry.selection) ||
          entry.name.empty())
        fault = "the outline's '" + entry.name + "' is outside its parent or its own range";
      checkOutline(entry.children, entry.range);
    }
  }

  StringRef text;
  std::string fault;
};

TEST(LspFeatures, AnswerAtEachPositionOfCutAndMutatedTurns) {
  Settings settings = settingsWithHost();
  Prober prober;
  size_t cases = 0;
  EXPECT_TRUE(holds([&](Random &random) {
    const Sample &sample = samples[cases++ % std::size(samples)];
    std::string text = mutated(random, sample.text.str());
    return prober.probe(Snapshot(checkedInput({.text = text}, sample.kind), settings));
  }));
  EXPECT_GT(prober.completionCount, 10 * cases);
  EXPECT_GT(prober.hoverCount, 10 * cases);
  EXPECT_GT(prober.renameCount, cases);
}

/// For each outcome of each node, the nodes that observe what it fires.
std::string wiringOf(const Graph &graph) {
  std::string wiring;
  for (NodeId node : graph.allNodes())
    for (const Outcome &outcome : outcomesOf(graph, node)) {
      std::multiset<uint32_t> started;
      forEachFired(graph, node, outcome, [&](const Yield &yield) {
        for (NodeId observer : graph.observersOf(yield.event))
          started.insert(observer.index);
      });
      wiring += "\n" + graph.fullId(node) + " " + nameOf(graph, outcome) + ":";
      for (uint32_t index : started)
        wiring += " " + std::to_string(index);
    }
  return wiring;
}

TEST(LspFeatures, ARenamingThatIsAllowedKeepsWhatEachOutcomeStarts) {
  static constexpr StringRef names[] = {"fresh",    "x:yes",     "x:no",
                                        "x:failed", "x:timeout", "x:hold"};
  Settings settings;
  size_t cases = 0, allowed = 0, refused = 0;
  EXPECT_TRUE(holds([&](Random &random) -> std::string {
    ++cases;
    std::string text = randomTurn(random, 6).markup;
    Snapshot before(checkedInput({.text = text}), settings);
    const Graph &graph = before.envelope(0).graph;
    if (graph.yields.empty())
      return "";
    std::optional<Symbol> symbol =
        symbolAt(before, graph.yields[below(random, graph.yields.size())].range.begin);
    if (!symbol)
      return "a yield is no symbol in:\n" + text;
    auto edits =
        llvm::expectedToOptional(rename(before, *symbol, names[below(random, std::size(names))]));
    ++(edits ? allowed : refused);
    if (!edits)
      return "";
    Snapshot after = before.edited(*edits);
    return wiringOf(graph) == wiringOf(after.envelope(0).graph)
               ? ""
               : text + "\nbecame\n" + after.text().str();
  }));
  EXPECT_GT(allowed, cases / 10);
  EXPECT_GT(refused, cases / 10);
}

} // namespace
} // namespace dialc::lsp
