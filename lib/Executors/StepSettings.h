// What decides where a step acts, beside its text and its values.
#pragma once

#include "Executors/Executors.h"
#include "Session/Session.h"

namespace dialc {

/// Adds the step's executor, its database, and the environment variables that it is known to read.
void addStepSettings(const Graph &graph, NodeId step, const ExecutorOptions &options,
                     const Variables &environment, HostSettings &settings);

} // namespace dialc
