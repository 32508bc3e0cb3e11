#include "IR/Outcomes.h"

#include "Basic/Text.h"
#include "IR/RowQueries.h"

#include "llvm/ADT/DenseSet.h"

namespace dialc {
namespace {

/// A node's two outcomes, by name and as a message puts them.
struct OutcomeNames {
  StringRef positive, negative;
  StringRef positivePhrase, negativePhrase;
};

OutcomeNames outcomeNamesOf(const Node &node) {
  if (hasOneOutcome(node))
    return {"done"};
  if (node.isCommand())
    return {"success", "failure", "succeeds", "fails"};
  if (node.kind == Tag::Suggest)
    return {"selected", "dismissed", "is selected", "is dismissed"};
  if (node.kind == Tag::Delegate)
    return {"accepted", "rejected", "is accepted", "is rejected"};
  if (node.askType == AskType::Confirm)
    return {"yes", "no", "is answered yes", "is answered no"};
  return {"answered", "dismissed", "is answered", "is dismissed"};
}

bool hasNameOn(const Graph &graph, NodeId node, Side side) {
  return llvm::any_of(graph.yieldsOf(node),
                      [&](const Yield &yield) { return yield.when.side == side; });
}

} // namespace

bool hasOneOutcome(const Node &node) {
  if (node.kind == Tag::Ask)
    return node.askType == AskType::None;
  return node.kind == Tag::Inform || node.kind == Tag::Acknowledge || node.kind == Tag::Declare ||
         node.kind == Tag::Phatic;
}

SmallVector<Outcome, 3> outcomesOf(const Graph &graph, NodeId id) {
  const Node &node = graph[id];
  if (hasOneOutcome(node))
    return {outcomeOn(graph, id, Side::Positive)};
  SmallVector<Outcome, 3> outcomes;
  if (node.askType != AskType::Choice)
    outcomes.push_back(outcomeOn(graph, id, Side::Positive));
  for (OptionId option : node.options)
    if (graph[option].enabled)
      outcomes.push_back({"choice", {graph[option].side, option}});
  outcomes.push_back(outcomeOn(graph, id, Side::Negative));
  if (node.hasTimeout || (node.isCommand() && hasNameOn(graph, id, Side::CommandTimeout)))
    outcomes.push_back(timeoutOutcome(graph, id));
  if (node.isProposal)
    outcomes.push_back(actionFailure);
  return outcomes;
}

Outcome timeoutOutcome(const Graph &graph, NodeId node) {
  if (!graph[node].isCommand())
    return {"timeout", {hasNameOn(graph, node, Side::Timeout) ? Side::Timeout : Side::Negative}};
  return hasNameOn(graph, node, Side::CommandTimeout) ? Outcome{"timeout", {Side::CommandTimeout}}
                                                      : outcomeOn(graph, node, Side::Negative);
}

Outcome outcomeOn(const Graph &graph, NodeId node, Side side) {
  OutcomeNames names = outcomeNamesOf(graph[node]);
  return {side == Side::Positive ? names.positive : names.negative, {side}};
}

std::optional<Outcome> outcomeNamed(const Graph &graph, NodeId node, StringRef name) {
  for (const Outcome &outcome : outcomesOf(graph, node))
    if (nameOf(graph, outcome) == name)
      return outcome;
  return std::nullopt;
}

std::string nameOf(const Graph &graph, const Outcome &outcome) {
  OptionId option = outcome.condition.option;
  return option ? (outcome.kind + ":" + graph[option].value).str() : outcome.kind.str();
}

void forEachFired(const Graph &graph, NodeId node, const Outcome &outcome,
                  function_ref<void(const Yield &)> visit) {
  ArrayRef<Yield> yields = graph.yieldsOf(node);
  ArrayRef<Yield> shared = yields.take_while([](const Yield &yield) { return !yield.when.option; });
  llvm::SmallDenseSet<uint32_t, 4> firedEither;
  auto visitOnce = [&](const Yield &yield) {
    if (!graph[yield.event].isEither || firedEither.insert(yield.event.index).second)
      visit(yield);
  };
  if (OptionId option = outcome.condition.option) {
    const Yield *own = llvm::partition_point(
        yields.drop_front(shared.size()), [&](const Yield &y) { return y.when.option < option; });
    for (; own != yields.end() && own->when.option == option; ++own)
      visitOnce(*own);
  }
  for (const Yield &yield : shared)
    if (outcome.fires(yield.when) && !(outcome.isQueryError && saysNoRows(graph, yield)))
      visitOnce(yield);
}

std::string describeCondition(const Graph &graph, const Yield &yield) {
  if (yield.when.option)
    return "is answered " + quote(graph[yield.when.option].value);
  if (yield.when.side == Side::Timeout || yield.when.side == Side::CommandTimeout)
    return "times out";
  if (yield.when.side == Side::ActionFailure)
    return "is accepted and fails";
  OutcomeNames names = outcomeNamesOf(graph[yield.node]);
  return (yield.when.side == Side::Positive ? names.positivePhrase : names.negativePhrase).str();
}

} // namespace dialc
