#include "Testing/Expectations.h"

#include "Commands/Slots.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

constexpr NodeRole act = {"an act; steps go in 'runs'",
                          [](const Node &node) { return node.kind != Tag::Step; }};
constexpr NodeRole speaker = {"an act with a text",
                              [](const Node &node) { return !node.isCommand(); }};
constexpr NodeRole caller = {"a call of an action",
                             [](const Node &node) { return !actionOf(node).empty(); }};
constexpr NodeRole step = {"a step", [](const Node &node) { return node.kind == Tag::Step; }};

bool matchesText(const TomlValue &expected, StringRef text) {
  return trimBlanks(expected.text) == trimBlanks(text);
}

bool matchesArguments(const TomlValue &expected, StringRef json) {
  return isSameJson(expected.isString() ? expected.text : expected.toJson(), json);
}

/// TOML reads `make.output = "…"` as a table in a table, so `prefix` has the keys so far.
bool hasValues(const TomlValue &expected, const JsonValue &values, const std::string &prefix) {
  return llvm::all_of(expected.members, [&](const TomlValue &member) {
    const JsonValue *value = values.find(prefix + member.key);
    if (!value)
      return member.isTable() && !member.members.empty() &&
             hasValues(member, values, prefix + member.key + ".");
    // A command gets text, in which 5 and "5" are the same.
    return member.isString() ? member.text == value->text()
                             : isSameJson(member.toJson(), value->text());
  });
}

bool matchesValues(const TomlValue &expected, StringRef json) {
  JsonValue values;
  readJson(json, 1, values);
  return expected.members.empty() ? values.members.empty() : hasValues(expected, values, "");
}

std::string writeValueTable(StringRef json) {
  JsonValue values;
  readJson(json, 1, values);
  std::vector<std::string> members;
  members.reserve(values.members.size());
  for (const JsonValue &value : values.members)
    members.push_back(tomlMember(value.key, tomlOfJson(value.written)));
  return tomlTable(members);
}

/// An expectation that is a table by node.
struct NodeTable {
  StringRef key;
  const NodeRole &role;
  std::map<NodeId, std::vector<std::string>> TestRun::*actual;
  bool (*matches)(const TomlValue &expected, StringRef actual);
  std::string (*write)(StringRef actual);
  /// What follows the node in a message, if it differs and if there is nothing to compare.
  StringRef differs, isAbsent;
};

constexpr NodeTable nodeTables[] = {{"shows", speaker, &TestRun::texts, matchesText, tomlString,
                                     "shows another text", "shows nothing"},
                                    {"arguments", caller, &TestRun::arguments, matchesArguments,
                                     tomlOfJson, "has other arguments",
                                     "is never proposed or called"},
                                    {"values", step, &TestRun::values, matchesValues,
                                     writeValueTable, "gets other values", "does not run"}};

std::string writeRounds(const NodeTable &table, ArrayRef<std::string> rounds, bool asArray) {
  std::vector<std::string> texts;
  llvm::transform(asArray ? rounds : rounds.take_back(), std::back_inserter(texts), table.write);
  return asArray ? tomlArray(texts) : texts.front();
}

class Comparer {
public:
  Comparer(TestSubject &subject, const TestRun &run)
      : subject(subject), graph(subject.graph), run(run) {}

  void compare(const TomlValue &expectation) {
    if (expectation.key == "starts")
      compareNodes(expectation, act, run.starts, "start");
    else if (expectation.key == "runs")
      compareNodes(expectation, workNode, run.runs, "run");
    else if (expectation.key == "status")
      compareStatus(expectation);
    for (const NodeTable &table : nodeTables)
      if (table.key == expectation.key)
        for (const TomlValue &entry : expectation.members)
          compareEntry(table, expectation, entry);
  }

  std::vector<Mismatch> mismatches;

private:
  std::string obstacleOf(NodeId node) const {
    return run.obstacles.contains(node) ? run.obstacles.at(node) : "";
  }

  std::string describe(ArrayRef<NodeId> nodes) const {
    constexpr size_t mostNamed = 5;
    std::vector<std::string> ids;
    for (NodeId node : nodes.take_front(mostNamed))
      ids.push_back(quote(graph.fullId(node)));
    if (nodes.size() > mostNamed)
      ids.push_back(std::to_string(nodes.size() - mostNamed) + " more");
    return listOf(ids, "and");
  }

  void compareNodes(const TomlValue &list, const NodeRole &role, ArrayRef<NodeId> actual,
                    const std::string &verb) {
    Mismatch mismatch{&list};
    std::set<NodeId> expected, happened(actual.begin(), actual.end());
    std::vector<NodeId> missing, surplus;
    for (const TomlValue &id : list.members)
      if (NodeId node = subject.find(id.text, role, id.range, mismatch.failures);
          node && expected.insert(node).second && !happened.contains(node))
        missing.push_back(node);
    llvm::copy_if(actual, std::back_inserter(surplus),
                  [&](NodeId node) { return !expected.contains(node); });
    if (mismatch.failures.empty() && missing.empty() && surplus.empty())
      return;
    mismatch.correction = writeIds(graph, actual);
    std::string message = missing.empty() ? "" : describe(missing) + " should " + verb;
    if (!surplus.empty())
      message += (missing.empty() ? "" : ", and ") + describe(surplus) + " should not " + verb;
    if (mismatch.failures.empty())
      mismatch.failures.push_back({list.keyRange, message,
                                   missing.empty() ? "" : obstacleOf(missing.front()),
                                   tomlOfJson(list.toJson()), mismatch.correction});
    mismatches.push_back(std::move(mismatch));
  }

  void compareStatus(const TomlValue &status) {
    if (status.text == nameOf(run.status))
      return;
    std::string actual = tomlString(nameOf(run.status));
    mismatches.push_back({&status,
                          nullptr,
                          actual,
                          {{status.keyRange, "the turn has another status", run.statusReason,
                            tomlString(status.text), actual}}});
  }

  /// An array stands for all rounds of the node, and any other value for its last.
  void compareEntry(const NodeTable &table, const TomlValue &expectation, const TomlValue &entry) {
    Mismatch mismatch{&expectation, &entry};
    NodeId node = subject.find(entry.key, table.role, entry.keyRange, mismatch.failures);
    auto found = (run.*table.actual).find(node);
    if (node && found == (run.*table.actual).end()) {
      mismatch.failures.push_back(
          {entry.keyRange, graph.describe(node) + " " + table.isAbsent.str(), obstacleOf(node)});
    } else if (node) {
      ArrayRef<std::string> rounds = found->second;
      ArrayRef<std::string> compared = entry.isArray() ? rounds : rounds.take_back();
      if (std::equal(entry.asList().begin(), entry.asList().end(), compared.begin(), compared.end(),
                     table.matches))
        return;
      mismatch.correction = writeRounds(table, rounds, entry.isArray());
      mismatch.failures.push_back({entry.keyRange, graph.describe(node) + " " + table.differs.str(),
                                   "", tomlOfJson(entry.toJson()), mismatch.correction});
    }
    mismatches.push_back(std::move(mismatch));
  }

  TestSubject &subject;
  const Graph &graph;
  const TestRun &run;
};

/// Whether this says more than the turn's own text does.
bool isWorthExpecting(const NodeTable &table, const Node &node, StringRef actual) {
  if (table.key == "shows")
    return node.kind != Tag::Declare && actual != textValue(*node.item);
  JsonValue values;
  readJson(actual, 1, values);
  return table.key == "arguments" || llvm::any_of(values.members, [](const JsonValue &value) {
           return !startsWith(value.string, "{{");
         });
}

} // namespace

std::vector<Mismatch> findMismatches(TestSubject &subject, const TomlValue &test,
                                     const TestRun &run) {
  Comparer comparer(subject, run);
  for (const TomlValue &member : test.members)
    comparer.compare(member);
  return std::move(comparer.mismatches);
}

std::string writeIds(const Graph &graph, ArrayRef<NodeId> nodes) {
  std::vector<std::string> ids;
  for (NodeId node : nodes)
    ids.push_back(tomlString(graph.fullId(node)));
  return tomlArray(ids);
}

std::string writeExpectations(const Graph &graph, const TestRun &run) {
  std::string lines = "starts = " + writeIds(graph, run.starts) + "\n";
  if (llvm::any_of(graph.nodes, workNode.fits))
    lines += "runs = " + writeIds(graph, run.runs) + "\n";
  for (const NodeTable &table : nodeTables)
    for (const auto &[node, rounds] : run.*table.actual)
      if (isWorthExpecting(table, graph[node], rounds.back()))
        lines += table.key.str() + "." +
                 tomlMember(graph.fullId(node), writeRounds(table, rounds, rounds.size() > 1)) +
                 "\n";
  return lines + "status = " + tomlString(nameOf(run.status)) + "\n";
}

} // namespace dialc
