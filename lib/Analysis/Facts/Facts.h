// What can be known of an envelope's graph. Each fact is worked out once, when it is first needed.
#pragma once

#include "Analysis/Facts/Causes.h"
#include "Analysis/Facts/Precedence.h"
#include "Analysis/Facts/StepFacts.h"
#include "Analysis/Facts/ValueUses.h"
#include "IR/Repeats.h"

#include <optional>

namespace dialc {

/// The facts only remember what they have worked out, so they count as const. They are for one
/// thread, and all but `values` need an envelope that was read whole.
class Facts {
public:
  Facts(const Graph &graph, const Options &options) : graph(graph), options(options) {}

  const Liveness &liveness() const;
  ArrayRef<Cause> causes() const;
  ArrayRef<StepFacts> stepFacts() const;
  const Repeats &repeats() const;

  /// A step or a block that the event can start with no further yes; none if there is none.
  NodeId commandStartedBy(EventId event) const;
  /// A command that the yield starts, by its own name or by an `a|b` that holds that name.
  NodeId commandStartedBy(const Yield &yield) const;

  /// A node that waits for `seen`, a name of the same node as `unseen`, and not for that one.
  NodeId observerWithout(const Yield &seen, const Yield &unseen) const;

  /// Whether any act uses the ask's answer, in any spelling.
  bool isAnswerUsed(NodeId ask) const;
  /// Whether an act that observes this name of an ask uses the ask's answer.
  bool observerUsesAnswer(const Yield &name) const;

  const Graph &graph;
  const Options &options;
  mutable ValueNames values{graph};
  mutable Precedence precedence{graph};
  mutable RunSearch runs{graph, options};

private:
  mutable std::optional<Liveness> knownLiveness;
  mutable std::optional<std::vector<Cause>> knownCauses;
  mutable std::optional<std::vector<StepFacts>> knownSteps;
  mutable std::optional<Repeats> knownRepeats;
  mutable std::optional<Table<Event, NodeId>> knownCommands;
  mutable std::map<std::pair<EventId, EventId>, NodeId> knownObservers;
  mutable std::optional<UsedAnswers> knownUses;
  mutable std::map<EventId, UsedAnswers> knownUsesByEvent;
};

} // namespace dialc
