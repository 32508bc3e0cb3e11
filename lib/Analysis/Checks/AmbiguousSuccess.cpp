// ambiguous-outcome: two names read as alternatives, and one outcome fires both.
#include "Analysis/Checks/EventFixes.h"
#include "Analysis/Checks/GuessedOutcomes.h"
#include "Analysis/Facts/Opposites.h"
#include "IR/Words.h"
#include "Schema/Advice.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

/// A longer list of names is one of results, and not of branches.
constexpr size_t mostBranches = 4;

bool isTrouble(WordClass word) { return word != WordClass::Unlisted && !isAffirmative(word); }

class SuccessCheck {
public:
  explicit SuccessCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId node) {
    Names names = sharedNames(graph, node);
    if (hasUnsettledFirstName(graph, names))
      return;
    size_t count = names.size();
    llvm::erase_if(names, [](const Yield *name) { return name->when.side != Side::Positive; });
    bool mayBranch = names.size() == count && count <= mostBranches;
    // Comparing every pair of a longer list would be quadratic.
    constexpr size_t mostCompared = 256;
    for (const Yield *name : names) {
      if (isAffirmative(name->wordClass) || !graph[name->event].isObserved())
        continue;
      for (const Yield *other : ArrayRef<const Yield *>(names).take_front(mostCompared)) {
        auto [first, second] = std::minmax(name, other);
        bool byWords = other != name && areAlternatives(*first, *second);
        if (!byWords && (other == name || !mayBranch || !areBranches(*first, *second)))
          continue;
        if (NodeId observer = observerWithout(name->event, other->event))
          return reportAlternatives(*name, *other, observer, !byWords && count == 2);
      }
    }
  }

  /// A failure fires every failure name, so none can say what it was that failed.
  void checkFailures(NodeId node) {
    Names names = sharedNames(graph, node);
    auto isPaired = [&](const Yield *failure) {
      return llvm::any_of(names, [&](const Yield *name) {
        return name->when.side == Side::Positive && shareStem(nameOf(*name), nameOf(*failure));
      });
    };
    Names failures;
    for (const Yield *name : names)
      if (name->when.side == Side::Negative && failures.size() < mostBranches)
        failures.push_back(name);
    for (const Yield *name : failures)
      for (const Yield *other : failures)
        if (name != other &&
            (leadApart(name->event, other->event) ||
             (!shareStem(nameOf(*name), nameOf(*other)) && isPaired(name) && isPaired(other))))
          if (NodeId observer = observerWithout(name->event, other->event))
            return reportFailures(*name, *other, observer);
  }

  /// An act that takes no answer fires all its names, even `confirmed cancelled`.
  void checkStatement(NodeId node) {
    Names names = sharedNames(graph, node);
    for (const Yield *second : ArrayRef<const Yield *>(names).take_front(mostBranches)) {
      const Yield &first = *names.front();
      if (second == &first || !areAnswers(first, *second))
        continue;
      if (observerWithout(first.event, second->event) ||
          observerWithout(second->event, first.event))
        return reportStatement(first, *second, names.size() == 2);
    }
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }

  bool areAlternatives(const Yield &first, const Yield &second) const {
    return first.wordClass == WordClass::Refusal || second.wordClass == WordClass::Refusal ||
           second.wordClass == WordClass::Contrary || shareStem(nameOf(first), nameOf(second)) ||
           isBadNews(nameOf(second)) || areOpposites(nameOf(first), nameOf(second));
  }

  /// Whether two names of an act that asks nothing read as the answers to a question.
  bool areAnswers(const Yield &first, const Yield &second) {
    return isTrouble(classOfName(nameOf(first), context.options)) !=
               isTrouble(classOfName(nameOf(second), context.options)) ||
           areOpposites(nameOf(first), nameOf(second)) ||
           (graph[first.node].kind == Tag::Inform && leadApart(first.event, second.event) &&
            endsWith(StringRef(textValue(*graph[first.node].item)), "?"));
  }

  /// Words in no list may be two results, as `title body` are, or two branches. Only what observes
  /// them can tell.
  bool areBranches(const Yield &first, const Yield &second) {
    if (isAffirmative(second.wordClass) || !context.wuceSteps.empty() ||
        !leadApart(first.event, second.event))
      return false;
    return !graph[first.node].isCommand() ||
           (tellsOfTrouble(second.event) && !tellsOfTrouble(first.event));
  }

  /// Whether each is observed, and no node observes both.
  bool leadApart(EventId a, EventId b) {
    ArrayRef<NodeId> fewer = graph.observersOf(a);
    ArrayRef<NodeId> more = graph.observersOf(b);
    if (fewer.size() > more.size())
      std::swap(fewer, more);
    if (fewer.empty())
      return false;
    auto [entry, isNew] = pairsApart.try_emplace({a, b});
    if (isNew)
      entry->second = llvm::none_of(
          fewer, [&](NodeId observer) { return std::ranges::binary_search(more, observer); });
    return entry->second;
  }

  /// Whether the first observer of the event says that something has failed, or is not so.
  bool tellsOfTrouble(EventId event) {
    const Node &observer = graph[graph.observersOf(event).front()];
    auto [entry, isNew] = troubles.try_emplace(observer.item);
    if (!isNew || observer.isCommand())
      return entry->second;
    std::string text = textValue(*observer.item);
    entry->second = StringRef(text).contains("n't") || StringRef(text).contains("n’t") ||
                    llvm::any_of(wordsOf(text), [&](StringRef word) {
                      return isNegation(word) || word.equals_insensitive("sorry") ||
                             classOfWord(word, context.options) == WordClass::Failure;
                    });
    return entry->second;
  }

  /// A node that observes `seen` and not `unseen`.
  NodeId observerWithout(EventId seen, EventId unseen) {
    auto search = [&] {
      for (NodeId observer : graph.observersOf(seen))
        if (!std::ranges::binary_search(graph.observersOf(unseen), observer))
          return observer;
      return NodeId();
    };
    if (graph[seen].producers.size() == 1)
      return search();
    auto [entry, isNew] = observersWithout.try_emplace({seen, unseen});
    if (isNew)
      entry->second = search();
    return entry->second;
  }

  void reportFailures(const Yield &name, const Yield &other, NodeId observer) const {
    Diagnostic &both =
        context
            .report(Code::AmbiguousOutcome, name.node, name.range,
                    quote(nameOf(name)) + " and " + quote(nameOf(other)) +
                        " read as two failures, but any failure of " + graph.describe(name.node) +
                        " fires both")
            .withNote(graph.place(observer),
                      graph.describe(observer) + " observes only " + quote(nameOf(name)))
            .withHelp(Twine("give each job a ") +
                      (graph[name.node].kind == Tag::Step ? "step" : "block") +
                      " of its own; if both should fire, keep one name");
    renameEvent(both, context, other, nameOf(name));
  }

  void reportStatement(const Yield &first, const Yield &second, bool isPair) const {
    Diagnostic &both =
        context
            .report(Code::AmbiguousOutcome, first.node, second.range,
                    quote(nameOf(first)) + " and " + quote(nameOf(second)) +
                        " read as alternatives, but " + graph.describe(first.node) +
                        " takes no answer, and fires both")
            .withHelp(R"(to let the person decide, use <dial-ask response-type="confirm"> or a )"
                      "choice; if both should fire, keep one name");
    const Item &item = *graph[first.node].item;
    if (isPair && item.tag == Tag::Inform && !item.find("render") && !item.find("response-type"))
      renameElement(both, Safety::Guess, item, context.source, "dial-ask",
                    R"( response-type="confirm")");
  }

  void reportAlternatives(const Yield &name, const Yield &other, NodeId observer,
                          bool areTwoBranches) const {
    const Yield &first = *std::min(&name, &other);
    const Yield &second = *std::max(&name, &other);
    bool isCommand = graph[name.node].isCommand();
    Diagnostic &both =
        context
            .report(Code::AmbiguousOutcome, name.node, name.range,
                    quote(nameOf(first)) + " and " + quote(nameOf(second)) +
                        " read as alternatives, but " + (isCommand ? "success" : "any answer") +
                        " fires both")
            .withNote(graph.place(observer),
                      graph.describe(observer) + " observes only " + quote(nameOf(name)));
    std::string subject = subjectOf(nameOf(first));
    both.withHelp((isCommand ? "let the exit status decide: yield=\"" + subject + ":ok " + subject +
                                   ":failed\""
                             : "to branch on the answer, ask a choice") +
                  "; if both should fire, keep one name");
    if (isBadNews(nameOf(second)) ||
        (isCommand && (areTwoBranches || areOpposites(nameOf(first), nameOf(second)))))
      return spellOutSide(both, context, second, Side::Negative);
    spellOutSide(both, context, name,
                 &name == &second && name.wordClass != WordClass::Unlisted ? Side::Negative
                                                                           : Side::Positive);
  }

  const PassContext &context;
  const Graph &graph;
  std::map<std::pair<EventId, EventId>, NodeId> observersWithout;
  std::map<std::pair<EventId, EventId>, bool> pairsApart;
  std::map<const Item *, bool> troubles;
};

} // namespace

void checkAmbiguousSuccess(const PassContext &context) {
  SuccessCheck success(context);
  for (NodeId node : context.graph.allNodes()) {
    const Node &each = context.graph[node];
    if (each.yields.size() < 2)
      continue;
    if (each.isCommand() && each.yields.size() > 2 && context.wuceSteps.empty())
      success.checkFailures(node);
    if (each.isCommand() || each.takesText())
      success.check(node);
    else if (!each.isQuestion())
      success.checkStatement(node);
  }
}

} // namespace dialc
