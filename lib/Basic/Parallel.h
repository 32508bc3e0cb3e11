// Work on all cores, with results in order.
#pragma once

#include "Basic/LLVM.h"

#include <functional>

namespace dialc {

/// What is left to do with the result of a batch, such as printing it.
using Delivery = std::function<void()>;

/// Splits 0 to `count` into batches, and calls `work(begin, end)` for each on up to `jobs` threads
/// (0 for one a core). The deliveries are called one at a time, in order, as soon as they can be.
void inParallel(size_t count, unsigned jobs, function_ref<Delivery(size_t, size_t)> work);

/// Runs both, on two threads if `parallel`. They must not write to the same data.
void sideBySide(bool parallel, function_ref<void()> first, function_ref<void()> second);

} // namespace dialc
