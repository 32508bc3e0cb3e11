#include "IR/Naming.h"

#include "IR/Outcomes.h"
#include "IR/Words.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Words = ArrayRef<StringRef>;

bool isShared(const Yield &yield) {
  return !yield.implicit && !yield.when.option && yield.wordClass != WordClass::Timeout;
}

/// The word that negates the last one, as in `not-yet-ready`; empty if there is none. It must stand
/// after the last `:` or `.`, unless it is a reversal right before the last word.
StringRef negationIn(Words words) {
  if (isListed(words.end()[-2], WordList::Reversal))
    return words.end()[-2];
  for (size_t index = words.size() - 1; index > 0; --index) {
    StringRef word = words[index - 1];
    if (std::any_of(word.end(), words[index].begin(), [](char c) { return c == ':' || c == '.'; }))
      break;
    if (isListed(word, WordList::Negation))
      return word;
  }
  return {};
}

class Naming {
public:
  Naming(Graph &graph, NodeId id, const Options &options)
      : graph(graph), node(graph.nodes[id]), options(options),
        yields(llvm::MutableArrayRef<Yield>(graph.yields).drop_front(node.yields.first)) {}

  void run() {
    // An act with one outcome needs its words only to tell whether two names are opposites.
    if (node.options.empty() && yields.size() < (hasOneOutcome(node) ? 2 : 1))
      return;
    for (Yield &yield : yields)
      decideByWords(yield);
    if (hasOneOutcome(node))
      return;
    // A choice with no option is a fault of its own, and need not make its observers dead too.
    if (!node.options.empty()) {
      readOptions();
      giveNamesToOptions();
      giveLeftoverName();
    }
    SmallVector<Yield *, 4> shared;
    for (Yield &yield : yields)
      if (isShared(yield))
        shared.push_back(&yield);
    // A proposal may name its failure beside its yes and its no.
    if (shared.size() > 2)
      llvm::erase_if(shared, [](Yield *name) { return name->when.side == Side::ActionFailure; });
    if (shared.size() == 2)
      decideSecondOfPair(*shared.front(), *shared.back());
    node.hasMisplacedName = !yields.empty() && readsAgainstItsPlace(yields.front(), shared);
    // A command's timeout names fire on any failure, unless it has other names for that.
    if (node.isCommand() && llvm::any_of(shared, [](Yield *name) { return isNegative(*name); }))
      for (Yield &yield : yields)
        if (yield.wordClass == WordClass::Timeout)
          yield.when.side = Side::CommandTimeout;
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }
  static bool isNegative(const Yield &yield) { return yield.when.side != Side::Positive; }
  static bool isOpen(const Yield &yield) { return yield.basis != Basis::LastWord; }

  bool asksYesOrNo() const {
    return node.isQuestion() && (node.kind != Tag::Ask || node.askType == AskType::Confirm);
  }

  WordClass classOf(StringRef word) const { return classOfWord(word, options, node.isCommand()); }

  /// The class of the last word, turned around by a negation before it.
  WordClass classOfEnding(Words words) const {
    WordClass last = words.empty() ? WordClass::Unlisted : classOf(words.back());
    if (words.size() < 2)
      return last;
    if (last == WordClass::Unlisted)
      if (WordClass both = classOf(llvm::SmallString<32>({words.end()[-2], words.back()}));
          both != WordClass::Unlisted)
        return both;
    StringRef negation = negationIn(words);
    if (negation.empty())
      return last;
    if (isAffirmative(last) && isListed(negation, WordList::Reversal))
      return WordClass::Failure;
    // `no-errors` is good news.
    bool deniesTrouble =
        last == WordClass::Contrary || last == WordClass::Failure || last == WordClass::Timeout;
    return deniesTrouble ? WordClass::Done : WordClass::Contrary;
  }

  /// On a command a refusal is a success, since `order:cancelled` is what it set out to do.
  Side sideOf(WordClass word) const {
    if (isAffirmative(word) || isUndecided(word) || hasOneOutcome(node) ||
        (word == WordClass::Refusal && node.isCommand()))
      return Side::Positive;
    if (word == WordClass::Timeout && node.kind == Tag::Ask)
      return node.hasTimeout ? Side::Timeout : Side::Never;
    return word == WordClass::Failure && node.isProposal ? Side::ActionFailure : Side::Negative;
  }

  /// A listed last word decides. Failing that, a first word that makes the name negative does, as a
  /// guess. Any other name is positive so far.
  void decideByWords(Yield &yield) const {
    StringRef name = nameOf(yield);
    SmallVector<StringRef, 6> words = wordsOf(name);
    yield.wordClass = classOfEnding(words);
    if (!isUndecided(yield.wordClass)) {
      yield.basis = Basis::LastWord;
    } else if (words.size() > 1 && !isListed(words.front(), WordList::Negation) &&
               sideOf(classOf(words.front())) != Side::Positive) {
      // The first name is most often the work itself, as `cancel-order` and `failed-jobs-purged`
      // are. So there the word is only contrary, unless a colon sets it apart.
      yield.isGuess = &yield != yields.data() || *words.front().end() == ':';
      yield.wordClass = yield.isGuess ? classOf(words.front()) : WordClass::Contrary;
      yield.basis = Basis::FirstWord;
    }
    yield.when.side = sideOf(yield.wordClass);
  }

  void readOptions() {
    for (OptionId id : node.options) {
      Option &option = graph.options[id];
      // In "No, keep it", what stands before the comma is the answer.
      SmallVector<StringRef, 6> answer = wordsOf(option.value.split(',').first);
      bool refuses = classOf(llvm::join(answer, "")) == WordClass::Refusal;
      WordClass ending = classOfEnding(wordsOf(option.value));
      option.side = refuses ? Side::Negative : Side::Positive;
      option.declines = refuses || ending == WordClass::Contrary || ending == WordClass::Refusal ||
                        (!answer.empty() && isListed(answer.front(), WordList::Negation));
    }
  }

  void giveToOption(Yield &yield, OptionId option, Basis basis) const {
    yield.when = conditionOf(graph, option);
    yield.basis = basis;
    yield.isGuess = basis == Basis::OptionPlace;
  }

  /// An option owns the names that end in its value, as whole words and in any letter case. Only
  /// the longest value counts, or `push` would fire `force-push`; and `no-push` is not its name.
  void giveNamesToOptions() {
    llvm::SmallDenseMap<StringRef, OptionId, 16> byValue;
    size_t longest = 0;
    for (OptionId option : node.options) {
      byValue.try_emplace(graph[option].value, option);
      longest = std::max(longest, graph[option].value.size());
    }
    for (OptionId option : node.options)
      if (std::string lower = graph[option].value.lower(); lower != graph[option].value)
        byValue.try_emplace(StringRef(lower).copy(graph.arena), option);
    for (Yield &yield : yields) {
      StringRef name = nameOf(yield);
      OptionId owner;
      size_t at = name.size() - std::min(name.size(), longest);
      for (; !owner && at < name.size(); ++at) {
        if (!startsWord(name, at))
          continue;
        owner = byValue.lookup(name.substr(at));
        if (!owner)
          owner = byValue.lookup(name.substr(at).lower());
      }
      if (owner && !endsInListed(name.take_front(at - 1), WordList::Negation))
        giveToOption(yield, owner, Basis::OptionValue);
    }
  }

  /// With as many names as options, the one left over goes to the option in its place.
  void giveLeftoverName() {
    SmallVector<Yield *, 8> names;
    for (Yield &yield : yields)
      if (yield.when.option || isShared(yield))
        names.push_back(&yield);
    auto isLeftover = [](const Yield *yield) { return !yield->when.option; };
    if (names.size() != node.options.size() || names.size() < 2 ||
        llvm::count_if(names, isLeftover) != 1)
      return;
    size_t index = llvm::find_if(names, isLeftover) - names.begin();
    OptionId option(node.options.first + index);
    if (llvm::any_of(names, [&](const Yield *yield) { return yield->when.option == option; }))
      return;
    if (isOpen(*names[index]))
      giveToOption(*names[index], option, Basis::OptionPlace);
    else if (names[index]->wordClass == WordClass::Refusal && graph[option].declines)
      graph.options[option].side = Side::Negative;
  }

  /// The second of a pair is the no or the failure: always where the answer is a yes or a no, and
  /// elsewhere if it is contrary, or on a command shares the first one's stem.
  void decideSecondOfPair(const Yield &first, Yield &second) const {
    if (isNegative(first) || second.basis != Basis::Default)
      return;
    bool isContrary = second.wordClass == WordClass::Contrary;
    bool sharesStem = shareStem(nameOf(first), nameOf(second));
    if (asksYesOrNo() || isContrary ||
        (node.isCommand() && sharesStem && first.wordClass != WordClass::Refusal &&
         !endsInListed(nameOf(second), WordList::Result))) {
      second.when.side = Side::Negative;
      second.basis = Basis::Pair;
      second.isGuess = !(isContrary && sharesStem);
    }
  }

  /// The first name stands where the yes or the success does. It reads against that place if its
  /// words say no, and no other name's last word shows which of the two it is.
  bool readsAgainstItsPlace(const Yield &first, ArrayRef<Yield *> shared) const {
    if (first.when.option || (!isShared(first) && first.basis != Basis::FirstWord))
      return false;
    bool isRefusal = first.wordClass == WordClass::Refusal;
    bool isConfirm = node.askType == AskType::Confirm;
    if (isNegative(first))
      return llvm::none_of(shared, [](Yield *name) { return isAffirmative(name->wordClass); }) &&
             (first.basis == Basis::FirstWord ||
              (isRefusal && (isConfirm || (asksYesOrNo() && !isNegative(*shared.back())))));
    if (shared.size() != 2)
      return shared.size() == 1 && isConfirm && first.basis == Basis::FirstWord;
    return (isRefusal || first.wordClass == WordClass::Contrary) &&
           (isOpen(*shared.back()) || !isNegative(*shared.back()));
  }

  Graph &graph;
  Node &node;
  const Options &options;
  llvm::MutableArrayRef<Yield> yields;
};

} // namespace

void nameOutcomes(Graph &graph, NodeId node, const Options &options) {
  Naming(graph, node, options).run();
}

Names sharedNames(const Graph &graph, NodeId node) {
  Names names;
  for (const Yield &yield : graph.yieldsOf(node))
    if (isShared(yield))
      names.push_back(&yield);
  return names;
}

StringRef describeGuess(const Yield &yield) {
  if (yield.basis == Basis::FirstWord)
    return "its first word";
  return yield.basis == Basis::Pair && yield.wordClass == WordClass::Contrary ? "its last word"
                                                                              : "its place";
}

} // namespace dialc
