#include "IR/Conditions.h"

#include "IR/OptionNames.h"
#include "IR/Outcomes.h"
#include "IR/Words.h"

namespace dialc {
namespace {

Side sideByWords(const Node &node, WordClass word) {
  if (isAffirmative(word) || isUndecided(word) || (word == WordClass::Refusal && node.isCommand()))
    return Side::Positive;
  if (word == WordClass::Timeout && node.kind == Tag::Ask)
    return node.hasTimeout ? Side::Timeout : Side::Never;
  return word == WordClass::Failure && node.isProposal ? Side::ActionFailure : Side::Negative;
}

bool isNegative(const Yield *yield) { return yield->when.side != Side::Positive; }

/// Decides the names that words leave open.
class PairRules {
public:
  PairRules(const Graph &graph, const Node &node, llvm::MutableArrayRef<Yield> yields)
      : graph(graph), node(node), first(yields.data()) {
    for (Yield &yield : yields)
      if (!yield.when.option && yield.wordClass != WordClass::Timeout)
        names.push_back(&yield);
  }

  /// Returns whether the node has a negative name that is no timeout name.
  bool apply() {
    // A proposal may name its failure beside its yes and its no.
    llvm::erase_if(names, [&, count = names.size()](const Yield *yield) {
      return count > 2 && yield->when.side == Side::ActionFailure;
    });
    return llvm::any_of(names, isNegative) || applyContraryWords() || applyOrder();
  }

private:
  bool sharesFirstStem(const Yield &yield) const {
    return shareStem(graph[names.front()->event].name, graph[yield.event].name);
  }

  static void makeNegative(Yield &yield, Basis basis, bool isGuess) {
    yield.when.side = Side::Negative;
    yield.basis = basis;
    yield.isGuess = isGuess;
  }

  bool applyContraryWords() {
    // In `hold approved`, the second name says which is the yes.
    bool yesIsSecond = !node.isCommand() && names.size() == 2 && isAffirmative(names[1]->wordClass);
    bool found = false;
    for (Yield *yield : names) {
      if (yield->wordClass != WordClass::Contrary || (yield == first && !yesIsSecond))
        continue;
      makeNegative(*yield, Basis::ContraryWord, !node.isCommand() || !sharesFirstStem(*yield));
      found = true;
    }
    return found;
  }

  bool applyOrder() {
    if (names.size() != 2 || names[1]->wordClass != WordClass::Unlisted ||
        names[0]->wordClass == WordClass::Refusal)
      return false;
    bool isPair = node.isCommand() ? sharesFirstStem(*names[1])
                                   : node.kind != Tag::Ask || node.askType == AskType::Confirm;
    if (isPair)
      makeNegative(*names[1], Basis::Order, true);
    return isPair;
  }

  const Graph &graph;
  const Node &node;
  const Yield *first;
  /// Those that belong to no option, timeout names aside.
  SmallVector<Yield *, 4> names;
};

} // namespace

void assignConditions(Graph &graph, NodeId id, const Options &options,
                      function_ref<EventId(StringRef)> intern) {
  const Node &node = graph[id];
  if (hasOneOutcome(node))
    return;
  auto yields = llvm::MutableArrayRef<Yield>(graph.yields).drop_front(node.yields.first);
  for (Yield &yield : yields) {
    yield.wordClass = classOfName(graph[yield.event].name, options,
                                  node.isCommand() ? Speaker::Command : Speaker::Person);
    yield.when.side = sideByWords(node, yield.wordClass);
  }
  // A choice with no option is a fault of its own, and need not make its observers dead too.
  if (!node.options.empty())
    assignNamesToOptions(graph, id, options);
  bool hasNegativeName = yields.size() > 1 && PairRules(graph, node, yields).apply();
  if (node.isCommand() && hasNegativeName)
    for (Yield &yield : yields)
      if (yield.wordClass == WordClass::Timeout)
        yield.when.side = Side::CommandTimeout;
  if (!node.options.empty())
    addOptionEvents(graph, id, intern);
}

} // namespace dialc
