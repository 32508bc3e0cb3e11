// The two things that a run asks at the terminal: an answer, and consent.
#pragma once

#include "Run/Executors.h"
#include "Run/Prompter.h"

namespace dialc {

/// For an ask, a suggestion or a delegate. `then` gets nothing if it is left unanswered.
Question questionFor(const Graph &graph, NodeId act, const Context &context,
                     const std::function<void(std::optional<Resolution>)> &then);

/// Shows the exact commands of the steps, and asks whether they may run.
Question consentFor(const Graph &graph, NodeId block, ArrayRef<NodeId> steps,
                    const ExecutorOptions &options, const std::function<void(bool)> &then);

} // namespace dialc
