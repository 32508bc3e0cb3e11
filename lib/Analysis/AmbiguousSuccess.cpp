// ambiguous-outcome: two names of a step or a block read as alternatives, and success fires both.
#include "Analysis/Pass.h"
#include "IR/Words.h"

namespace dialc {
namespace {

class SuccessCheck {
public:
  explicit SuccessCheck(const PassContext &context) : context(context), graph(context.graph) {}

  void check(NodeId node) {
    ArrayRef<Yield> names = graph.yieldsOf(node);
    // Comparing every pair of a longer list would be quadratic.
    constexpr size_t mostCompared = 256;
    for (const Yield &name : names) {
      if (name.when.side != Side::Positive || isAffirmative(name.wordClass) ||
          graph[name.event].observers.empty())
        continue;
      for (const Yield &other : names.take_front(mostCompared)) {
        if (&other == &name || other.when.side != Side::Positive || !areAlternatives(name, other))
          continue;
        if (NodeId observer = observerWithout(name.event, other.event))
          return reportAlternatives(name, other, observer);
      }
    }
  }

private:
  StringRef nameOf(const Yield &yield) const { return graph[yield.event].name; }

  bool areAlternatives(const Yield &a, const Yield &b) const {
    auto denies = [&](const Yield &yield) {
      return yield.wordClass == WordClass::Refusal ||
             llvm::any_of(wordsOf(nameOf(yield)),
                          [](StringRef word) { return word.equals_insensitive("not"); });
    };
    auto subject = [&](const Yield &yield) {
      return nameOf(yield).take_front(nameOf(yield).rfind(':') + 1);
    };
    return (!subject(a).empty() && subject(a) == subject(b)) || denies(a) || denies(b);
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
    std::string subject = subjectOf(nameOf(first));
    context
        .report(Code::AmbiguousOutcome, name.node, name.range,
                quote(nameOf(first)) + " and " + quote(nameOf(second)) +
                    " read as alternatives, but success fires both")
        .withNote(graph.place(observer),
                  graph.describe(observer) + " observes only " + quote(nameOf(name)))
        .withHelp("let the exit status decide: yield=\"" + subject + ":ok " + subject +
                  ":failed\"; if both should fire, keep one name");
  }

  const PassContext &context;
  const Graph &graph;
  std::map<std::pair<EventId, EventId>, NodeId> observersWithout;
};

} // namespace

void checkAmbiguousSuccess(const PassContext &context) {
  SuccessCheck success(context);
  for (NodeId node : context.graph.allNodes())
    if (Tag kind = context.graph[node].kind; kind == Tag::Step || kind == Tag::Execute)
      success.check(node);
}

} // namespace dialc
