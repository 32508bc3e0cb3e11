// value-not-ready: whether a value exists by the time a node starts.
#pragma once

#include "Analysis/Pass.h"

namespace dialc {

/// For a reference that names something in the turn. `place` gives its range in the source.
void checkValueIsReady(const PassContext &context, NodeId user, const ValueReference &reference,
                       function_ref<Range()> place);

} // namespace dialc
