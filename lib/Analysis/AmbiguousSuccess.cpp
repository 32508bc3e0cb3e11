// ambiguous-outcome: two names read as alternatives, and the same success or answer fires both.
#include "Analysis/EventFixes.h"
#include "Analysis/GuessedOutcomes.h"
#include "IR/Words.h"

namespace dialc {
namespace {

/// `changed` and `unchanged`, or `errors-found` and `no-errors`.
bool denies(StringRef denial, StringRef name) {
  SmallVector<StringRef, 6> words = wordsOf(denial);
  if (words.empty())
    return false;
  StringRef denied = words.back();
  bool isNegated = (words.size() > 1 && isNegation(words.end()[-2])) ||
                   denied.consume_front_insensitive("un") ||
                   denied.consume_front_insensitive("non");
  return isNegated && llvm::any_of(wordsOf(name),
                                   [&](StringRef word) { return word.equals_insensitive(denied); });
}

/// Bad news by itself, as in `clean dirty`. Such a word is no contrary word, since it is as often
/// what a name or an option is about, as in `prune-stale`.
bool isBadNews(StringRef name) {
  static constexpr StringRef names[] = {"dirty",       "stale",    "outdated", "vulnerable",
                                        "inactive",    "dead",     "drifted",  "partial",
                                        "rolled-back", "reverted", "warn",     "warning"};
  return llvm::is_contained(names, name);
}

class SuccessCheck {
public:
  explicit SuccessCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId node) {
    Names names = sharedNames(graph, node);
    if (hasUnsettledFirstName(graph, names))
      return;
    llvm::erase_if(names, [](const Yield *name) { return name->when.side != Side::Positive; });
    // Comparing every pair of a longer list would be quadratic.
    constexpr size_t mostCompared = 256;
    for (const Yield *name : names) {
      if (isAffirmative(name->wordClass) || !graph[name->event].isObserved())
        continue;
      for (const Yield *other : ArrayRef<const Yield *>(names).take_front(mostCompared)) {
        if (other == name || !areAlternatives(*std::min(name, other), *std::max(name, other)))
          continue;
        if (NodeId observer = observerWithout(name->event, other->event))
          return reportAlternatives(*name, *other, observer);
      }
    }
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }

  bool areAlternatives(const Yield &first, const Yield &second) const {
    return first.wordClass == WordClass::Refusal || second.wordClass == WordClass::Refusal ||
           second.wordClass == WordClass::Contrary || shareStem(nameOf(first), nameOf(second)) ||
           isBadNews(nameOf(second)) || areOpposites(first, second);
  }

  bool areOpposites(const Yield &a, const Yield &b) const {
    return denies(nameOf(a), nameOf(b)) || denies(nameOf(b), nameOf(a));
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

  void reportAlternatives(const Yield &name, const Yield &other, NodeId observer) const {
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
    if (isBadNews(nameOf(second)) || areOpposites(first, second))
      return spellOutSide(both, context, second, Side::Negative);
    spellOutSide(both, context, name,
                 &name == &second && name.wordClass != WordClass::Unlisted ? Side::Negative
                                                                           : Side::Positive);
  }

  const PassContext &context;
  const Graph &graph;
  std::map<std::pair<EventId, EventId>, NodeId> observersWithout;
};

} // namespace

void checkAmbiguousSuccess(const PassContext &context) {
  SuccessCheck success(context);
  for (NodeId node : context.graph.allNodes())
    if (const Node &each = context.graph[node];
        each.yields.size() > 1 && (each.isCommand() || each.takesText()))
      success.check(node);
}

} // namespace dialc
