// What the commands of a turn's steps hold. Each is read once, for all the passes.
#pragma once

#include "Basic/Diagnostic.h"
#include "Commands/Command.h"
#include "IR/Graph.h"

namespace dialc {

class Facts;
struct PassContext;

/// Its ranges are in the step's textValue; `sourceRange` finds them in the source.
struct StepFacts : CommandFacts {
  NodeId step;
};

/// In the order of the steps. A step with no command is left out, unless its action is destructive.
std::vector<StepFacts> inspectSteps(const Facts &context);

/// Gives null for a step that `inspectSteps` leaves out.
const StepFacts *factsOf(const Facts &context, NodeId step);

/// Reports a finding at its place in the source.
Diagnostic &reportFinding(const PassContext &context, Code code, NodeId step,
                          const Finding &finding);

} // namespace dialc
