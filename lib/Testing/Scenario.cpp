#include "Testing/Scenario.h"

namespace dialc {
namespace {

constexpr NodeRole question = {"a question", [](const Node &node) { return node.isQuestion(); }};

std::string answerText(const Graph &graph, NodeId node, const TomlValue &answer) {
  bool needsValue = graph[node].takesText() || graph[node].askType == AskType::Choice;
  if (answer.kind == TomlValue::Kind::Boolean && !needsValue)
    return outcomeOn(graph, node, answer.text == "true" ? Side::Positive : Side::Negative)
        .kind.str();
  return answer.isTable() ? answer.toJson() : answer.text;
}

std::string answerFor(const Graph &graph, NodeId question, const Outcome &outcome) {
  auto [side, option] = outcome.condition;
  if (option)
    return graph[option].value.str();
  if (side != Side::Positive && side != Side::ActionFailure)
    return outcome.kind.str();
  return cardsOf(graph[question]).empty() ? outcomeOn(graph, question, Side::Positive).kind.str()
                                          : "1";
}

Scenario::Result resultOf(const TomlValue &given) {
  Scenario::Result result{.range = given.range};
  if (const TomlValue *timedOut = given.find("timedOut"))
    result.timedOut = timedOut->text == "true";
  const TomlValue *ok = given.find("ok");
  result.ok = ok ? ok->text == "true" : !result.timedOut;
  if (const TomlValue *output = given.isString() ? &given : given.find("output"))
    result.output = output->isString() ? output->text : output->toJson();
  return result;
}

template <typename Round, typename Write>
std::string writeRounds(const Graph &graph, StringRef key,
                        const std::map<NodeId, std::vector<Round>> &byNode, Write write) {
  std::vector<std::string> members;
  for (const auto &[node, rounds] : byNode) {
    std::vector<std::string> texts;
    llvm::transform(rounds, std::back_inserter(texts), write);
    members.push_back(
        tomlMember(graph.fullId(node), texts.size() == 1 ? texts[0] : tomlArray(texts)));
  }
  return members.empty() ? "" : tomlMember(key, tomlTable(members)) + "\n";
}

} // namespace

Scenario readScenario(TestSubject &subject, const TomlValue &test,
                      std::vector<TestFailure> &failures) {
  const Graph &graph = subject.graph;
  Scenario scenario;
  for (const TomlValue &value : test.membersOf("set"))
    if (subject.checkKey(value.key, value.keyRange, failures))
      scenario.values.push_back({value.key, value.toJson(), value.keyRange});
  for (const TomlValue &event : test.membersOf("fired"))
    scenario.events.push_back({event.text, event.range});

  for (const TomlValue &entry : test.membersOf("answers")) {
    NodeId node = subject.find(entry.key, question, entry.keyRange, failures);
    for (const TomlValue &answer : node ? entry.asList() : ArrayRef<TomlValue>()) {
      std::string text = answerText(graph, node, answer);
      if (Error error = readAnswer(graph, node, text).takeError())
        failures.push_back({answer.range, quote(text) + " is no answer to " + graph.describe(node),
                            llvm::toString(std::move(error))});
      scenario.answers[node].push_back({std::move(text), answer.range});
    }
  }
  for (const TomlValue &entry : test.membersOf("results"))
    if (NodeId node = subject.find(entry.key, workNode, entry.keyRange, failures))
      llvm::transform(entry.asList(), std::back_inserter(scenario.results[node]), resultOf);
  return scenario;
}

Scenario scenarioOf(const Graph &graph, const Run &moves) {
  Scenario scenario;
  for (const auto &[node, outcome, event] : moves) {
    Side side = outcome.condition.side;
    if (!node)
      scenario.events.push_back({graph[event].name.str()});
    else if (graph[node].isQuestion())
      scenario.answers[node].push_back({answerFor(graph, node, outcome)});
    if (node &&
        (graph[node].kind == Tag::Step || (graph[node].isProposal && side != Side::Negative)))
      scenario.results[node].push_back({side == Side::Positive, outcome.kind == "timeout"});
  }
  return scenario;
}

Scenario withAllAnswered(const Graph &graph, Scenario scenario) {
  for (NodeId act : graph.outer().nodes)
    if (graph[act].isQuestion() && !scenario.answers.contains(act))
      scenario.answers[act] = {{answerFor(graph, act, outcomesOf(graph, act).front())}};
  return scenario;
}

std::string writeScenario(const Graph &graph, StringRef name, const Scenario &scenario) {
  assert(scenario.values.empty());
  auto writeText = [](const Scenario::Text &text) { return tomlString(text.text); };
  std::vector<std::string> events;
  llvm::transform(scenario.events, std::back_inserter(events), writeText);
  return "[[test]]\nname = " + tomlString(name) + "\n" +
         (events.empty() ? "" : tomlMember("fired", tomlArray(events)) + "\n") +
         writeRounds(graph, "answers", scenario.answers, writeText) +
         writeRounds(graph, "results", scenario.results, [](const Scenario::Result &result) {
           assert(!result.output);
           return result.timedOut ? "{ timedOut = true }"
                                  : (result.ok ? "{ ok = true }" : "{ ok = false }");
         });
}

} // namespace dialc
