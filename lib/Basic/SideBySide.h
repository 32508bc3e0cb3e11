// Two jobs at once, for the one large input that keeps a single core busy.
#pragma once

#include "Basic/LLVM.h"

namespace dialc {

/// Runs both, on two threads if `parallel`. They must not write to the same data.
void sideBySide(bool parallel, function_ref<void()> first, function_ref<void()> second);

} // namespace dialc
