// Which names are a yes. The promise that rests on this: in a turn with no errors, a command that
// observes a question's yes starts only while that question's latest answer is that yes.
#pragma once

#include "IR/Graph.h"

namespace dialc {

/// Whether only going along with a confirm, a choice, a suggest or a delegate fires the name.
inline bool isYes(const Graph &graph, const Yield &yield) {
  const Node &node = graph[yield.node];
  return node.isQuestion() && !node.takesText() && yield.when.side == Side::Positive;
}

/// Whether the name is a yes to one thing in particular. A name that any option of a choice fires
/// is not, unless it is an approval name, which `ambiguous-outcome` holds to one meaning.
inline bool isConsent(const Graph &graph, const Yield &yield) {
  if (!isYes(graph, yield))
    return false;
  if (yield.when.option)
    return !graph[yield.when.option].declines;
  return graph[yield.node].askType != AskType::Choice || yield.wordClass == WordClass::Approval;
}

} // namespace dialc
