#include "Testing/Rules.h"

#include "Testing/Expectations.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Type = LogEntry::Type;

/// The nodes of the run that would have started even if `culprit` never had.
std::set<NodeId> independentOf(const Graph &graph, const TestRun &run, NodeId culprit) {
  std::set<NodeId> nodes;
  std::set<EventId> fired;
  Names firedByHost;
  auto hasFired = [&](EventId event) {
    return fired.contains(event) ||
           (graph[event].external && firedByHost.contains(std::string_view(graph[event].name)));
  };
  for (const LogEntry &entry : run.log) {
    NodeId node = entry.node;
    auto isMet = [&](const Observe &observe) {
      return hasFired(observe.event) ||
             llvm::any_of(graph.alternativesOf(node), [&](const Alternative &alternative) {
               return alternative.either == observe.event && hasFired(alternative.event);
             });
    };
    if (entry.type == Type::Fire) {
      firedByHost.insert(entry.key);
    } else if (entry.type == Type::Resolve && nodes.contains(node)) {
      forEachFired(graph, node, entry.resolution.outcome,
                   [&](const Yield &yield) { fired.insert(yield.event); });
    } else if (entry.type == Type::Start && node != culprit) {
      // The arguments of a proposal come with it, as steps do with their block.
      NodeId owner = declaresArguments(graph, node) && NodeId(node.index - 1) == culprit
                         ? culprit
                         : graph.blockOf(node);
      if ((!owner || nodes.contains(owner)) && llvm::all_of(graph.observesOf(node), isMet))
        nodes.insert(node);
    }
  }
  return nodes;
}

/// Nothing if the node does not start. Else, whether the need had been met by then.
std::optional<bool> isMetAtStart(const TestRun &run, NodeId node, const Need &need) {
  bool isMet = false;
  for (const LogEntry &entry : run.log) {
    if (entry.type == Type::Start && entry.node == node)
      return isMet;
    isMet |= entry.type == Type::Resolve && need.isMetBy(entry.node, entry.resolution.outcome);
  }
  return std::nullopt;
}

std::string describeOrder(const Graph &graph, const Run &moves) {
  std::vector<std::string> names;
  for (const Move &move : moves)
    names.push_back(move.node ? nameOf(graph, Need{move.node, move.outcome})
                              : graph[move.event].name.str());
  return "that depends on what comes first, which a test cannot script" +
         (names.empty() ? "" : ", as in the order " + shorten(llvm::join(names, ", "), 400));
}

/// The test expects the run less the node and what follows from it, as the rule would have it.
void refute(const TestSubject &subject, NodeId node, const RuleVerdict &broken,
            TestVerdict &verdict) {
  const Graph &graph = subject.graph;
  Scenario scenario = scenarioOf(graph, broken.counterExample);
  TestRun run = play(subject, scenario);
  std::optional<bool> isMet = isMetAtStart(run, node, broken.unmet);
  if (isMet.value_or(true))
    verdict.failures.back().help = describeOrder(graph, broken.counterExample);
  if (!isMet)
    return;
  dropUnused(scenario, run);
  std::set<NodeId> kept = independentOf(graph, run, node);
  std::erase_if(scenario.answers, [&](const auto &entry) { return !kept.contains(entry.first); });
  std::erase_if(scenario.results, [&](const auto &entry) { return !kept.contains(entry.first); });
  std::vector<NodeId> expected = graph.blockOf(node) ? run.runs : run.starts;
  std::erase_if(expected, [&](NodeId other) { return !kept.contains(other); });
  verdict.counterExample =
      writeScenario(graph, "no " + graph.fullId(node) + " without " + nameOf(graph, broken.unmet),
                    scenario) +
      tomlMember(graph.blockOf(node) ? "runs" : "starts", writeIds(graph, expected)) + "\n";
}

} // namespace

void judgeRule(TestSubject &subject, const TomlValue &rule, TestVerdict &verdict) {
  const Graph &graph = subject.graph;
  std::vector<TestFailure> &failures = verdict.failures;
  const TomlValue &id = *rule.find("node");
  ArrayRef<TomlValue> written = rule.membersOf("needs");
  NodeId node = subject.find(id.text, anyNode, id.range, failures);
  std::vector<Need> needs(written.size());
  for (auto [text, need] : llvm::zip(written, needs))
    if (Error error = readNeed(graph, text.text).moveInto(need))
      failures.push_back({text.range, llvm::toString(std::move(error))});
  if (!failures.empty())
    return;

  RuleVerdict decided = decideRule(graph, subject.compiledWith, node, needs);
  if (decided.kind == RuleVerdict::Kind::NeverStarts)
    failures.push_back({id.range, graph.describe(node) + " can never start"});
  if (decided.kind == RuleVerdict::Kind::Undecided)
    failures.push_back({id.range, "it is undecided, since the search has used up its budget",
                        "--join-budget STEPS allows a longer search"});
  if (decided.kind != RuleVerdict::Kind::Broken)
    return;
  std::string unmet = nameOf(graph, decided.unmet);
  auto need = llvm::find_if(needs, [&](const Need &own) { return nameOf(graph, own) == unmet; });
  failures.push_back({written[need - needs.begin()].range,
                      graph.describe(node) + " can start without " + quote(unmet)});
  refute(subject, node, decided, verdict);
}

} // namespace dialc
