// outcome-by-order
#include "Analysis/Checks/EventFixes.h"

namespace dialc {

void checkOutcomesByOrder(const PassContext &context) {
  const Graph &graph = context.graph;
  for (const Yield &name : graph.yields)
    if (name.basis == Basis::Pair && name.wordClass == WordClass::Unlisted && !name.implicit &&
        graph[name.node].isCommand() && !graph[name.node].hasMisplacedName)
      suggestSides(context.report(Code::OutcomeByOrder, name.node, name.range,
                                  quote(graph[name.event].name) + " is taken for the failure of " +
                                      graph.describe(name.node) + ", as the second of a pair"),
                   context, name);
}

} // namespace dialc
