#include "Support/Verify.h"

#include "IR/Outcomes.h"

namespace dialc {
namespace {

class Verifier {
public:
  explicit Verifier(const Graph &graph) : graph(graph) {}

  std::string run() {
    checkScopes();
    for (NodeId node : problem.empty() ? graph.allNodes() : IdRange<Node>())
      checkNode(node);
    for (EventId event : problem.empty() ? graph.allEvents() : IdRange<Event>())
      checkEvent(event);
    require(mentions == 0, "the events list each mention once");
    if (problem.empty() && graph.eitherYieldCount <= maxEitherYields)
      checkAlternatives();
    return problem;
  }

private:
  void require(bool holds, StringRef invariant) {
    if (!holds && problem.empty())
      problem = "it does not hold that " + invariant.str();
  }

  void checkScopes() {
    size_t nodes = 0;
    size_t events = 0;
    for (ScopeId id : IdRange<Scope>(0, graph.scopes.size())) {
      const Scope &scope = graph[id];
      require(std::exchange(nodes, scope.nodes.limit) == scope.nodes.first &&
                  std::exchange(events, scope.events.limit) == scope.events.first,
              "each scope begins where the one before ends");
      require(id.index == 0 ? !scope.block : scope.block && graph[scope.block].steps == id,
              "each inner scope is its block's");
    }
    require(nodes == graph.nodes.size() && events == graph.events.size(),
            "each node and event is in a scope");
  }

  void checkNode(NodeId id) {
    const Node &node = graph[id];
    const Scope &scope = graph[node.scope];
    require(scope.nodes.contains(id), "a node is in its own scope");
    require((node.kind == Tag::Step) == static_cast<bool>(scope.block), "only blocks hold steps");
    for (const Observe &observe : graph.observesOf(id)) {
      require(scope.events.contains(observe.event), "an observed name is in the node's scope");
      require(std::ranges::binary_search(graph.observersOf(observe.event), id),
              "an event lists its observers");
    }
    OptionId option;
    for (const Yield &yield : graph.yieldsOf(id)) {
      require(yield.node == id && scope.events.contains(yield.event),
              "a yield is its node's, and in that scope");
      require(!option || (yield.when.option && option <= yield.when.option),
              "each option's yields follow the shared ones, in order");
      option = yield.when.option;
      require(!option || node.options.contains(option), "a name belongs to its own node's option");
      require(!hasOneOutcome(node) || yield.when == Condition(), "a sole outcome fires all names");
      require(!yield.isGuess || yield.basis == Basis::OptionPlace ||
                  yield.basis == Basis::FirstWord || yield.basis == Basis::Pair,
              "a guess rests on a place or a first word");
    }
    mentions += node.observes.size() + node.yields.size();
  }

  void checkEvent(EventId id) {
    ArrayRef<const Yield *> producers = graph.producersOf(id);
    require(llvm::is_sorted(producers) &&
                llvm::all_of(producers, [&](const Yield *yield) { return yield->event == id; }),
            "an event lists its own producers, in order");
    require(!graph[id].external || graph.outer().events.contains(id),
            "the host's events are in the outer scope");
    mentions -= producers.size() + graph[id].observers.size();
  }

  void checkAlternatives() {
    for (const Alternative &alternative : graph.alternatives) {
      require(
          graph[alternative.either].isEither && graph[alternative.event].isAlternative &&
              std::ranges::binary_search(graph.observersOf(alternative.either), alternative.node),
          "an alternative's node observes its a|b");
      require(graph[alternative.either].firedAtStart() || !graph[alternative.event].firedAtStart(),
              "an a|b has fired from the start if an alternative has");
      for (const Yield *yield : graph.producersOf(alternative.event))
        require(llvm::any_of(graph.yieldsOf(yield->node),
                             [&](const Yield &twin) {
                               return twin.event == alternative.either && twin.when == yield->when;
                             }),
                "what fires an alternative fires its a|b");
    }
  }

  const Graph &graph;
  std::string problem;
  /// The nodes' mentions are added and the events' are subtracted, so 0 must be left.
  size_t mentions = 0;
};

} // namespace

std::string verify(const Graph &graph) { return Verifier(graph).run(); }

} // namespace dialc
