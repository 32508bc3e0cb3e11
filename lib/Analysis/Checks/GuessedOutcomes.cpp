// ambiguous-outcome and outcome-by-order, for names whose outcome rests on their place in the list.

#include "Analysis/Checks/GuessedOutcomes.h"

#include "Analysis/Checks/EventFixes.h"
#include "Analysis/Facts/Consequences.h"
#include "Analysis/Facts/Opposites.h"
#include "IR/Words.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

class GuessCheck {
public:
  explicit GuessCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId node) {
    if (Names names = sharedNames(graph, node); hasUnsettledFirstName(graph, names))
      return reportUnsettled(names);
    const Yield *written = nullptr;
    const Yield *reported = nullptr;
    for (const Yield &yield : graph.yieldsOf(node)) {
      written = graph[yield.event].isEither ? written : &yield;
      if (NodeId started = yield.isGuess && written != reported ? startedBy(yield) : NodeId())
        reportGuess(*(reported = written), started);
    }
    for (const Yield &yield : graph.yieldsOf(node))
      if (yield.basis == Basis::Order && graph[node].isCommand() && !yield.implicit && !reported)
        reportOrder(yield);
  }

private:
  std::string nameOf(const Yield &yield) const { return quote(graph[yield.event].name); }

  /// A command that the guess can start. If success and failure may be mixed up, a question counts
  /// too: a yes to "Deploy it?" would be a yes to what has failed.
  NodeId startedBy(const Yield &yield) {
    if (commands.empty()) {
      commands = findConsequences(graph, &Node::isCommand);
      questions = findConsequences(graph, &Node::isQuestion);
    }
    bool questionsCount = yield.basis == Basis::Order && graph[yield.node].isCommand();
    return commands[yield.event] || !questionsCount ? commands[yield.event]
                                                    : questions[yield.event];
  }

  /// Whether the question holds the name's verb, as "Delete them?" does for `logs:delete-all`.
  bool isAskedFor(const Yield &yield) const {
    StringRef name = graph[yield.event].name;
    SmallVector<StringRef, 6> words = wordsOf(name.substr(name.find_last_of(":.") + 1));
    std::string question = textValue(*graph[yield.node].item);
    return !words.empty() && llvm::any_of(wordsOf(question), [&](StringRef word) {
      return word.equals_insensitive(words.front());
    });
  }

  /// The fix for a pair whose yes is its second name. Going by order would let a no delete.
  void renameReversed(Diagnostic &diagnostic, ArrayRef<const Yield *> pair) const {
    spellOutSide(diagnostic, context, *pair.front(), Side::Negative);
    spellOutSide(diagnostic, context, *pair.back(), Side::Positive);
  }

  /// If the question names neither or both, the name that starts a command is the likelier yes.
  bool isSecondTheYes(const Yield &first, const Yield &second) {
    bool asksForSecond = isAskedFor(second);
    return asksForSecond != isAskedFor(first) ? asksForSecond
                                              : startedBy(second) && !startedBy(first);
  }

  void reportGuess(const Yield &yield, NodeId started) const {
    StringRef basis = yield.basis == Basis::ContraryWord ? "its last word" : "its place";
    Diagnostic &guess =
        context
            .report(Code::AmbiguousOutcome, yield.node, yield.range,
                    "only " + basis + " suggests that " + nameOf(yield) + " fires when " +
                        graph.describe(yield.node) + " " + describeCondition(graph, yield))
            .withNote(graph.place(started), graph.describe(started) + " would start on that guess");
    if (OptionId option = yield.when.option) {
      std::string name = (graph[yield.event].name + ":" + graph[option].value).str();
      guess.withHelp("end the name in its option's value, as in " + quote(name) +
                     ", or observe choice:VALUE");
      return renameEvent(guess, context, yield, name);
    }
    Names names = sharedNames(graph, yield.node);
    if (graph[yield.node].isCommand() || yield.basis != Basis::Order || !isAskedFor(yield) ||
        isAskedFor(*names.front()))
      return suggestSides(guess, yield);
    guess.withHelp("if it is the yes, as the question suggests, put it first");
    renameReversed(guess, {names.front(), &yield});
  }

  void reportOrder(const Yield &yield) const {
    if (graph[yield.event].isObserved() && isGoodNews(graph[yield.event].name))
      return reportGoodNews(yield);
    suggestSides(context.report(Code::OutcomeByOrder, yield.node, yield.range,
                                nameOf(yield) + " is taken for the failure of " +
                                    graph.describe(yield.node) + ", as the second of a pair"),
                 yield);
  }

  void reportGoodNews(const Yield &yield) const {
    Diagnostic &news =
        context.report(Code::AmbiguousOutcome, yield.node, yield.range,
                       nameOf(yield) + " stands second, like a failure, but reads as a success");
    news.withHelp("if both should fire, call it " +
                  quote(nameOnSide(graph, yield, Side::Positive)));
    spellOutSide(news, context, yield, Side::Positive);
  }

  void suggestSides(Diagnostic &diagnostic, const Yield &yield) const {
    diagnostic.withHelp("if that is meant, call it " +
                        quote(nameOnSide(graph, yield, Side::Negative)) + "; if not, " +
                        quote(nameOnSide(graph, yield, Side::Positive)));
    spellOutSide(diagnostic, context, yield, Side::Negative);
  }

  void reportUnsettled(ArrayRef<const Yield *> names) {
    const Yield &first = *names.front();
    const Node &node = graph[first.node];
    std::string subject =
        graph[first.event].name.contains(':') ? subjectOf(graph[first.event].name) + ":" : "";
    Diagnostic &unsettled = context.report(
        Code::AmbiguousOutcome, first.node, first.range,
        nameOf(first) + (node.isCommand() ? " stands first, like a success, but reads as a failure"
                                          : " stands first, like a yes, but reads as a no"));
    unsettled.withHelp((node.isCommand() ? "name the outcomes, not their effects: yield=\"" +
                                               subject + "done " + subject + "failed\""
                                         : "name the answers, not their effects: yield=\"" +
                                               subject + "confirmed " + subject + "declined\"") +
                       ", and observe those names");
    if (!node.isCommand() && names.size() == 2 && isUndecided(names.back()->wordClass) &&
        isSecondTheYes(first, *names.back()))
      return renameReversed(unsettled, names);
    // "Abort it?" has `abort` as its yes; but a check with `api:down api:up` fails on the first.
    bool failsFirst = node.isCommand() && first.wordClass == WordClass::Contrary &&
                      names.back()->wordClass != WordClass::Contrary;
    spellOutSide(unsettled, context, first, failsFirst ? Side::Negative : Side::Positive);
    if (names.size() == 2 && isUndecided(names.back()->wordClass) && !failsFirst)
      spellOutSide(unsettled, context, *names.back(), Side::Negative);
  }

  const PassContext &context;
  const Graph &graph;
  Table<Event, NodeId> commands, questions;
};

} // namespace

Names sharedNames(const Graph &graph, NodeId node) {
  Names names;
  for (const Yield &yield : graph.yieldsOf(node))
    if (!yield.implicit && !yield.when.option && yield.wordClass != WordClass::Timeout)
      names.push_back(&yield);
  return names;
}

bool hasUnsettledFirstName(const Graph &graph, ArrayRef<const Yield *> names) {
  if (names.empty())
    return false;
  const Yield &first = *names.front();
  const Yield &last = *names.back();
  const Node &node = graph[first.node];
  if (node.askType == AskType::Confirm && first.wordClass == WordClass::Refusal)
    return llvm::none_of(names, [](const Yield *name) { return isAffirmative(name->wordClass); });
  if (names.size() != 2 || (node.kind == Tag::Ask && node.askType != AskType::Confirm) ||
      (first.wordClass != WordClass::Refusal && first.wordClass != WordClass::Contrary))
    return false;
  if (!node.isCommand())
    return isUndecided(last.wordClass);
  bool settled = last.wordClass == WordClass::Failure ||
                 (isAffirmative(last.wordClass) &&
                  !shareStem(graph[first.event].name, graph[last.event].name));
  return !settled && (graph[first.event].isObserved() || graph[last.event].isObserved());
}

void checkGuessedOutcomes(const PassContext &context) {
  GuessCheck guesses(context);
  for (NodeId node : context.graph.allNodes())
    if (!context.graph[node].yields.empty() && !hasOneOutcome(context.graph[node]))
      guesses.check(node);
}

} // namespace dialc
