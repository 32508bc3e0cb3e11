// Random turns with steps, recovery, loops and a host's event, and all of their runs.
#pragma once

#include "Session/Session.h"
#include "Support/Property.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {

inline std::string randomSteps(Random &random) {
  static const std::vector<std::string> forms = {
      R"(<step id="a">true</step>)",
      R"(<step id="a">true</step><step id="b">true</step>)",
      R"(<step id="a" yield="x:ok">true</step><step id="b" observe="x:ok">true</step>)",
      R"(<step id="a" yield="x:ok x:failed">true</step><step id="b" observe="x:failed">true</step>)",
      R"(<step id="a" yield="x:ok x:failed">true</step>
         <step id="b" observe="x:failed" yield="x:ok">true</step>)",
      R"(<step id="a" yield="x:ok x:failed x:timeout">true</step>
         <step id="b" observe="x:timeout" yield="x:ok">true</step>)"};
  return forms[below(random, forms.size())];
}

/// One act a string, with the ids n0, n1 and so on. Any may observe `tick`, which is the host's.
inline std::vector<std::string> randomFlow(Random &random, size_t mostActs) {
  size_t count = 2 + below(random, mostActs - 1);
  bool loops = below(random, 2) == 0;
  auto anyName = [&](size_t index) -> std::string {
    if (below(random, 8) == 0)
      return "tick";
    size_t source = below(random, index == 0 || below(random, 5) == 0 ? count : index);
    return "e" + std::to_string(source) + (below(random, 3) == 0 ? ":failed" : ":ok");
  };
  std::vector<std::string> acts;
  for (size_t index = 0; index < count; ++index) {
    std::vector<std::string> names;
    for (size_t more = index == 0 ? 0 : below(random, 3); more > 0; --more)
      names.push_back(anyName(index) + (below(random, 3) == 0 ? "|" + anyName(index) : ""));
    if (index == 0 && loops)
      names.push_back("tick|" + anyName(index));
    std::string own = "e" + std::to_string(below(random, 6) == 0 ? below(random, count) : index);
    std::string rest = " id=\"n" + std::to_string(index) + "\"" +
                       (names.empty() ? "" : " observe=\"" + llvm::join(names, "+") + "\"") +
                       (loops && below(random, 3) > 0 ? R"( until="runs >= 2")" : "") +
                       " yield=\"" + own + ":ok " + own + ":failed";
    std::vector<std::string> forms = {
        "<dial-inform" + rest + "\">Text.</dial-inform>",
        "<dial-ask" + rest + R"(" response-type="confirm">Go?</dial-ask>)",
        "<dial-ask" + rest + R"(" response-type="confirm" timeout="9">Go?</dial-ask>)",
        "<dial-execute" + rest + "\">" + randomSteps(random) + "</dial-execute>",
        "<dial-execute" + rest + " " + own + ":timeout\">" + randomSteps(random) +
            "</dial-execute>"};
    acts.push_back(forms[below(random, forms.size())]);
  }
  return acts;
}

inline Compilation compileFlow(ArrayRef<std::string> acts) {
  Settings settings;
  settings.options.externals = {"tick"};
  return compileText("<dial>\n" + llvm::join(acts, "\n") + "\n</dial>", "test.dial", settings);
}

/// A dry session that is driven by words: "tick", "n1" to permit a block, and "n1/a=failure".
struct WordSession : Session {
  WordSession(const Graph &graph, ArrayRef<std::string> words) : Session(graph, {.dryRun = true}) {
    drain();
    for (const std::string &word : words)
      say(word);
  }

  void say(StringRef word) {
    const Graph &flow = record().graph;
    auto [id, name] = word.split('=');
    NodeId node = find(id);
    open.erase(node);
    if (!node)
      llvm::cantFail(fire(word));
    else if (name.empty())
      llvm::cantFail(permit(node));
    else if (!flow.blockOf(node))
      llvm::cantFail(answer(node, {*outcomeNamed(flow, node, name)}, 0));
    else
      llvm::cantFail(
          finish(node, {.exit = name == "success" ? 0 : 1, .timedOut = name == "timeout"}));
    drain();
  }

  std::vector<std::string> possibleWords() const {
    const Graph &flow = record().graph;
    std::vector<std::string> words;
    if (llvm::any_of(flow.events, [](const Event &event) { return event.name == "tick"; }))
      words.emplace_back("tick");
    for (NodeId node : open) {
      std::string id = flow.fullId(node);
      if (flow[node].steps)
        words.push_back(id);
      else if (flow.blockOf(node))
        words.insert(words.end(), {id + "=success", id + "=failure", id + "=timeout"});
      else
        for (const Outcome &outcome : outcomesOf(flow, node))
          words.push_back(id + "=" + nameOf(flow, outcome));
    }
    return words;
  }

  void drain() {
    const Graph &flow = record().graph;
    while (std::optional<Task> task = next(0))
      if (std::holds_alternative<CancelTask>(*task))
        open.erase(nodeOf(*task));
      else if (!std::holds_alternative<ShowTask>(*task))
        open.insert(nodeOf(*task));
    for (const LogEntry &entry : takeLog())
      if (entry.type == LogEntry::Type::Start)
        story.push_back(flow.fullId(entry.node));
      else if (entry.type == LogEntry::Type::Resolve)
        story.push_back(flow.fullId(entry.node) + "=" + nameOf(flow, entry.resolution.outcome));
  }

  std::set<NodeId> open;
  /// Each start, as "n1", and each end, as "n1=success".
  std::vector<std::string> story;
};

} // namespace dialc
