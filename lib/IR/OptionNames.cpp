#include "IR/OptionNames.h"

#include "IR/Words.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"

namespace dialc {
namespace {

Condition conditionOf(const Graph &graph, OptionId option) {
  return {graph[option].enabled ? graph[option].side : Side::Never, option};
}

bool hasCapital(StringRef text) {
  return llvm::any_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
}

class OptionsByValue {
public:
  OptionsByValue(Graph &graph, const Node &choice) {
    for (OptionId option : choice.options) {
      add(graph[option].value, option);
      longestValue = std::max(longestValue, graph[option].value.size());
    }
    for (OptionId option : choice.options)
      if (hasCapital(graph[option].value))
        add(StringRef(graph[option].value.lower()).copy(graph.arena), option);
  }

  /// A name belongs to an option if it ends in the option's value, as whole words. Only the longest
  /// such value counts, or choosing `push` would fire `force-push`; and `no-push` is not its name.
  OptionId ownerOf(StringRef name) const {
    for (size_t at = name.size() - std::min(name.size(), longestValue); at < name.size(); ++at) {
      if (!startsWord(name, at))
        continue;
      OptionId option = find(name.substr(at));
      if (!option && hasCapital(name.substr(at)))
        option = find(name.substr(at).lower());
      if (!option)
        continue;
      SmallVector<StringRef, 6> before = wordsOf(name.take_front(at));
      return before.empty() || !isNegation(before.back()) ? option : OptionId();
    }
    return {};
  }

private:
  void add(StringRef value, OptionId option) { index.try_emplace(value, option); }
  OptionId find(StringRef value) const { return index.lookup(value); }

  /// Each value as written, and then in lower case.
  llvm::SmallDenseMap<StringRef, OptionId, 8> index;
  size_t longestValue = 0;
};

/// With a name for each option and all but one placed, the last may stand in its option's place.
void placeRemainingName(Graph &graph, const Node &choice, llvm::MutableArrayRef<Yield> yields) {
  SmallVector<Yield *, 8> names;
  for (Yield &yield : yields)
    if (yield.when.option || yield.wordClass != WordClass::Timeout)
      names.push_back(&yield);
  auto isUnplaced = [](const Yield *yield) { return !yield->when.option; };
  if (names.size() != choice.options.size() || names.size() < 2 ||
      llvm::count_if(names, isUnplaced) != 1)
    return;
  size_t index = llvm::find_if(names, isUnplaced) - names.begin();
  OptionId option(choice.options.first + index);
  if (llvm::any_of(names, [&](const Yield *yield) { return yield->when.option == option; }))
    return;
  Yield &name = *names[index];
  if (isUndecided(name.wordClass)) {
    name.when = conditionOf(graph, option);
    name.basis = Basis::Position;
    name.isGuess = true;
  } else if (name.wordClass == WordClass::Refusal && graph[option].declines) {
    graph.options[option].side = Side::Negative;
  }
}

} // namespace

void assignNamesToOptions(Graph &graph, NodeId id, const Options &options) {
  const Node &choice = graph[id];
  for (OptionId optionId : choice.options) {
    Option &option = graph.options[optionId];
    // In "No, keep it", what stands before the comma is the answer.
    SmallVector<StringRef, 6> words = wordsOf(option.value.take_front(option.value.find(',')));
    llvm::SmallString<32> joined;
    for (StringRef word : words)
      joined += word;
    bool refuses = classOfWord(joined, options) == WordClass::Refusal;
    WordClass word = classOfName(option.value, options);
    option.side = refuses ? Side::Negative : Side::Positive;
    option.declines = refuses || word == WordClass::Contrary || word == WordClass::Refusal ||
                      (!words.empty() && isNegation(words.front()));
  }
  OptionsByValue byValue(graph, choice);
  auto yields = llvm::MutableArrayRef<Yield>(graph.yields).drop_front(choice.yields.first);
  for (Yield &yield : yields)
    if (OptionId option = byValue.ownerOf(graph[yield.event].name))
      yield.when = conditionOf(graph, option);
  placeRemainingName(graph, choice, yields);
}

void addOptionEvents(Graph &graph, NodeId id, function_ref<EventId(StringRef)> intern) {
  const Node &choice = graph[id];
  bool hasPositiveOption = false;
  llvm::SmallDenseSet<uint32_t, 16> ownEvents;
  SmallVector<Yield, 8> belonging;
  for (OptionId optionId : choice.options) {
    const Option &option = graph[optionId];
    hasPositiveOption |= option.enabled && option.side == Side::Positive;
    EventId event =
        intern(llvm::SmallString<64>({"choice:", option.value}).str().copy(graph.arena));
    if (ownEvents.insert(event.index).second)
      belonging.push_back({.event = event,
                           .node = id,
                           .range = option.item->find("value")->valueRange,
                           .when = conditionOf(graph, optionId),
                           .implicit = true});
  }

  auto shared = graph.yields.begin() + choice.yields.first;
  for (Yield yield : llvm::make_range(shared, graph.yields.end())) {
    if (yield.when.side == Side::Positive && !hasPositiveOption)
      yield.when.side = Side::Never;
    if (ownEvents.contains(yield.event.index))
      continue;
    if (yield.when.option)
      belonging.push_back(yield);
    else
      *shared++ = yield;
  }
  graph.yields.erase(shared, graph.yields.end());
  auto byOption = [](const Yield &a, const Yield &b) { return a.when.option < b.when.option; };
  if (!llvm::is_sorted(belonging, byOption))
    llvm::stable_sort(belonging, byOption);
  graph.yields.insert(graph.yields.end(), belonging.begin(), belonging.end());
}

} // namespace dialc
