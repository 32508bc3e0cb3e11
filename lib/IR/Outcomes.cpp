#include "IR/Outcomes.h"

#include "Basic/Text.h"
#include "IR/Words.h"

#include "llvm/ADT/DenseMap.h"

namespace dialc {
namespace {

/// A node's two outcomes, by name and as a message puts them.
struct Alternatives {
  StringRef positive, negative;
  StringRef positivePhrase, negativePhrase;
};

Alternatives alternativesOf(const Node &node) {
  if (hasOneOutcome(node))
    return {"done"};
  if (node.kind == Tag::Step || node.kind == Tag::Execute)
    return {"success", "failure", "succeeds", "fails"};
  if (node.kind == Tag::Suggest)
    return {"selected", "dismissed", "is selected", "is dismissed"};
  if (node.kind == Tag::Delegate)
    return {"accepted", "rejected", "is accepted", "is rejected"};
  if (node.askType == AskType::Confirm)
    return {"yes", "no", "is answered yes", "is answered no"};
  return {"answered", "dismissed", "is answered", "is dismissed"};
}

Side sideOf(const Node &node, WordClass word) {
  if (node.kind == Tag::Step || node.kind == Tag::Execute)
    return word == WordClass::Failure || word == WordClass::Timeout ? Side::Negative
                                                                    : Side::Positive;
  if (word == WordClass::Timeout && node.kind == Tag::Ask)
    return node.hasTimeout ? Side::Timeout : Side::Never;
  return isPositive(word) ? Side::Positive : Side::Negative;
}

/// A name belongs to an option if it is the option's value, or ends in it after punctuation. Only
/// the longest such value counts, or choosing `push` would fire `force-push`.
void assignToOptions(Graph &graph, NodeId id, const Options &options,
                     function_ref<EventId(StringRef)> intern) {
  const Node &node = graph[id];
  auto conditionOf = [&](OptionId option) {
    return Condition{graph[option].enabled ? graph[option].side : Side::Never, option};
  };
  llvm::SmallDenseMap<StringRef, OptionId, 16> byValue;
  size_t longestValue = 0;
  bool hasPositiveOption = false;
  SmallVector<Yield, 8> belonging;
  for (OptionId optionId : node.options) {
    Option &option = graph.options[optionId];
    WordClass word = classOfWord(option.value, options);
    option.side = word == WordClass::Refusal ? Side::Negative : Side::Positive;
    hasPositiveOption |= option.enabled && option.side == Side::Positive;
    longestValue = std::max(longestValue, option.value.size());
    if (!byValue.try_emplace(option.value, optionId).second)
      continue;
    StringRef name = StringRef("choice:" + option.value.str()).copy(graph.arena);
    belonging.push_back({intern(name), id, option.item->find("value")->valueRange,
                         conditionOf(optionId), word, true});
  }

  auto written = graph.yields.begin() + node.yields.first;
  auto shared = written;
  for (Yield yield : llvm::make_range(written, graph.yields.end())) {
    StringRef name = graph[yield.event].name;
    OptionId option;
    size_t at = name.size() - std::min(name.size(), longestValue);
    for (; at < name.size() && !option; ++at)
      if (at == 0 || isPunctuation(name[at - 1]))
        option = byValue.lookup(name.substr(at));
    if (yield.when.side == Side::Positive && !hasPositiveOption)
      yield.when.side = Side::Never;
    if (!option)
      *shared++ = yield;
    else if (name.take_front(at - 1) != "choice:")
      belonging.push_back({yield.event, id, yield.range, conditionOf(option), yield.wordClass});
  }
  graph.yields.erase(shared, graph.yields.end());
  auto byOption = [](const Yield &a, const Yield &b) { return a.when.option < b.when.option; };
  if (!llvm::is_sorted(belonging, byOption))
    llvm::stable_sort(belonging, byOption);
  graph.yields.insert(graph.yields.end(), belonging.begin(), belonging.end());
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
  if (node.hasTimeout) {
    bool named = llvm::any_of(graph.yieldsOf(id),
                              [](const Yield &yield) { return yield.when.side == Side::Timeout; });
    outcomes.push_back({"timeout", {named ? Side::Timeout : Side::Negative}});
  }
  return outcomes;
}

Outcome outcomeOn(const Graph &graph, NodeId node, Side side) {
  Alternatives alternatives = alternativesOf(graph[node]);
  return {side == Side::Positive ? alternatives.positive : alternatives.negative, {side}};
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
  if (OptionId option = outcome.condition.option) {
    const Yield *own = llvm::partition_point(
        yields.drop_front(shared.size()), [&](const Yield &y) { return y.when.option < option; });
    for (; own != yields.end() && own->when.option == option; ++own)
      visit(*own);
  }
  for (const Yield &yield : shared)
    if (outcome.fires(yield.when))
      visit(yield);
}

std::string describeCondition(const Graph &graph, const Yield &yield) {
  if (yield.when.option)
    return "is answered " + quote(graph[yield.when.option].value);
  if (yield.when.side == Side::Timeout)
    return "times out";
  Alternatives alternatives = alternativesOf(graph[yield.node]);
  return (yield.when.side == Side::Positive ? alternatives.positivePhrase
                                            : alternatives.negativePhrase)
      .str();
}

void assignConditions(Graph &graph, NodeId id, const Options &options,
                      function_ref<EventId(StringRef)> intern) {
  const Node &node = graph[id];
  if (hasOneOutcome(node))
    return;
  for (Yield &yield : llvm::drop_begin(graph.yields, node.yields.first)) {
    yield.wordClass = classOfName(graph[yield.event].name, options);
    yield.when.side = sideOf(node, yield.wordClass);
  }
  // A choice with no option is a fault of its own, and need not make its observers dead too.
  if (!node.options.empty())
    assignToOptions(graph, id, options, intern);
}

} // namespace dialc
