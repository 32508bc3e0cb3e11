#include "Analysis/Facts/Facts.h"

#include "Analysis/Facts/Consequences.h"
#include "IR/Either.h"

namespace dialc {
namespace {

template <typename Fact, typename Find> const Fact &once(std::optional<Fact> &known, Find find) {
  return known ? *known : known.emplace(find());
}

} // namespace

const Liveness &Facts::liveness() const {
  return once(knownLiveness, [&] { return findLiveness(graph, options); });
}

ArrayRef<Cause> Facts::causes() const {
  return once(knownCauses, [&] { return findCauses(graph, liveness()); });
}

ArrayRef<StepFacts> Facts::stepFacts() const {
  return once(knownSteps, [&] { return inspectSteps(*this); });
}

const Repeats &Facts::repeats() const {
  return once(knownRepeats, [&] { return findRepeats(graph); });
}

NodeId Facts::commandStartedBy(EventId event) const {
  return once(knownCommands, [&] { return findStartedCommands(graph); })[event];
}

NodeId Facts::commandStartedBy(const Yield &yield) const {
  for (const Yield &each : withEitherYields(graph, yield))
    if (NodeId command = commandStartedBy(each.event))
      return command;
  return {};
}

NodeId Facts::observerWithout(const Yield &seen, const Yield &unseen) const {
  auto [known, isNew] = knownObservers.try_emplace({seen.event, unseen.event});
  if (!isNew)
    return known->second;
  ArrayRef<Yield> unseenEither = withEitherYields(graph, unseen).drop_front();
  for (const Yield &each : withEitherYields(graph, seen))
    if (!std::ranges::binary_search(unseenEither, each.event, {}, &Yield::event))
      for (NodeId observer : graph.observersOf(each.event))
        if (!std::ranges::binary_search(graph.observersOf(unseen.event), observer))
          return known->second = observer;
  return {};
}

bool Facts::isAnswerUsed(NodeId ask) const {
  auto findUses = [&] {
    UsedAnswers uses;
    for (NodeId act : graph.outer().nodes)
      uses.add(graph, values, act);
    return uses;
  };
  return once(knownUses, findUses).has(graph, ask);
}

bool Facts::observerUsesAnswer(const Yield &name) const {
  auto [uses, isNew] = knownUsesByEvent.try_emplace(name.event);
  if (isNew)
    for (NodeId observer : graph.observersOf(name.event))
      uses->second.add(graph, values, observer);
  return uses->second.has(graph, name.node);
}

} // namespace dialc
