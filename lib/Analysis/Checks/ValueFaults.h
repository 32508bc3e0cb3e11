// value-not-ready and unknown-value, which the checks of each spelling of a value report.
#pragma once

#include "Analysis/Pass.h"

namespace dialc {

/// Reports a value of the turn that may not exist when `user` starts. `place` gives its range.
void checkValueIsReady(const PassContext &context, NodeId user, const ValueReference &reference,
                       function_ref<Range()> place);

/// Reports the unknown-value error, with the fix of writing `{{meant}}` at that place.
void reportMisspelt(const PassContext &context, NodeId user, Range place, const Twine &message,
                    StringRef meant, Safety safety = Safety::Guess);

/// Reports the unknown-value warning, for what the host may supply as `key`.
void reportUnset(const PassContext &context, NodeId user, Range place, StringRef written,
                 StringRef key);

} // namespace dialc
