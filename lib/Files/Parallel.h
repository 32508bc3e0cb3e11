// Shares many files, or many lines, among threads, with the results in order.
#pragma once

#include "Basic/LLVM.h"

#include <functional>

namespace dialc {

/// What is left to do with the result of a batch, such as printing it.
using Delivery = std::function<void()>;

/// Splits 0 to `count` into batches, and calls `work(begin, end)` for each, on at most `jobs`
/// threads; 0 means one for each core. The deliveries are called one at a time, in order.
void inParallel(size_t count, unsigned jobs, function_ref<Delivery(size_t, size_t)> work);

} // namespace dialc
