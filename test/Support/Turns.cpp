#include "Support/Turns.h"

#include <algorithm>

namespace dialc {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words a, const Words &b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

std::string spelt(const Words &names, const char *separator = " ") {
  std::string list;
  for (const std::string &name : names)
    list += (list.empty() ? " " : separator) + name;
  return list;
}

/// Returns the element with its attributes from `yield` on, and fills in the outcomes.
std::pair<std::string, std::string> randomAct(Random &random, ModelNode &node, Words &yielded) {
  auto some = [&](const char *word) {
    Words names;
    for (size_t count = below(random, 3); count > 0; --count)
      names.push_back("e" + std::to_string(below(random, 4)) + ":" + word);
    yielded = yielded + names;
    return names;
  };
  Words good = some("ok");
  Words bad = some("failed");
  std::string yield = " yield=\"" + spelt(good + bad);
  switch (below(random, 5)) {
  case 0:
    node.outcomes = {{"done", good + bad}};
    return {"dial-inform", yield + "\">"};
  case 1:
    node.outcomes = {{"success", good}, {"failure", bad}};
    return {"dial-execute", yield + "\">"};
  case 2:
    node.outcomes = {{"yes", good}, {"no", bad}};
    return {"dial-ask", yield + spelt(some("timeout")) + R"(" response-type="confirm">)"};
  case 3: {
    Words late = some("timeout");
    node.outcomes = {{"yes", good}, {"no", bad}, {"timeout", late.empty() ? bad : late}};
    return {"dial-ask", yield + spelt(late) + R"(" response-type="confirm" timeout="9">)"};
  }
  default:
    Words red = some("red");
    yielded = yielded + Words{"choice:red", "choice:blue", "choice:cancel"};
    node.outcomes = {{"red", good + red + Words{"choice:red"}},
                     {"blue", good + Words{"choice:blue"}},
                     {"cancel", bad + Words{"choice:cancel"}},
                     {"dismissed", bad}};
    return {
        "dial-ask",
        yield + spelt(red) +
            R"("><dial-option value="red"/><dial-option value="blue"/><dial-option value="cancel"/>)"};
  }
}

} // namespace

std::set<std::string> ModelTurn::startedBy(const std::vector<size_t> &choice) const {
  std::set<std::string> started;
  std::set<std::string> fired;
  for (size_t before = SIZE_MAX; before != started.size();) {
    before = started.size();
    for (size_t index = 0; index < nodes.size(); ++index) {
      const ModelNode &node = nodes[index];
      if (std::ranges::all_of(node.observes,
                              [&](const std::string &name) {
                                size_t bar = name.find('|');
                                return fired.contains(name.substr(0, bar)) ||
                                       fired.contains(name.substr(bar + 1));
                              }) &&
          started.insert(node.id).second)
        fired.insert(node.outcomes[choice[index]].second.begin(),
                     node.outcomes[choice[index]].second.end());
    }
  }
  return started;
}

ModelTurn randomTurn(Random &random, size_t mostNodes, bool repeats) {
  ModelTurn turn{R"(<dial version="0.1" actor="agent">)"};
  turn.nodes.resize(2 + below(random, mostNodes - 1));
  Words yielded = {"e0:ok"};
  std::vector<std::pair<std::string, std::string>> acts;
  acts.reserve(turn.nodes.size());
  for (ModelNode &node : turn.nodes)
    acts.push_back(randomAct(random, node, yielded));
  for (size_t index = 0; index < acts.size(); ++index) {
    ModelNode &node = turn.nodes[index];
    node.id = "n" + std::to_string(index);
    auto anyName = [&] { return yielded[below(random, yielded.size())]; };
    for (size_t count = below(random, 4); count > 0; --count) {
      node.observes.push_back(anyName());
      if (below(random, 5) == 0)
        node.observes.back() += "|" + anyName();
    }
    turn.markup += "\n<" + acts[index].first + " id=\"" + node.id + "\" observe=\"" +
                   spelt(node.observes, "+") + "\"" +
                   (repeats && below(random, 2) == 0 ? R"( until="runs >= 3")" : "") +
                   acts[index].second + "</" + acts[index].first + ">";
  }
  turn.markup += "\n</dial>";
  return turn;
}

std::string awkwardText(Random &random) {
  static const Words pieces = {"a",
                               "word",
                               " ",
                               "  ",
                               "\t",
                               "\n",
                               "\n\n",
                               "\n  ",
                               "\r",
                               "\r\n",
                               "'",
                               "\"",
                               "`",
                               "```",
                               "~~~",
                               "\\",
                               "&",
                               "&amp;",
                               "&#10;",
                               "<",
                               ">",
                               "]]>",
                               "]]",
                               "<![CDATA[",
                               "<!--",
                               "-->",
                               "--",
                               "-",
                               "-rf",
                               "~",
                               "~/",
                               "$(id)",
                               "$HOME",
                               "*",
                               ";",
                               "=",
                               "{",
                               "{path}",
                               "</step>",
                               "<dial-ask>",
                               "</dial-payload>",
                               "é",
                               "日本",
                               "😀",
                               "\u00A0",
                               "\u2028",
                               " && pwd",
                               "cd "};
  std::string text;
  for (size_t count = below(random, 7); count > 0; --count)
    text += pieces[below(random, pieces.size())];
  return text;
}

std::string asReferences(const std::string &text) {
  std::string written;
  for (char c : text)
    written += !std::string_view(" \t\r\n&<>\"'`~").contains(c) ? std::string(1, c)
                                                                : "&#" + std::to_string(c) + ";";
  return written;
}

} // namespace dialc
