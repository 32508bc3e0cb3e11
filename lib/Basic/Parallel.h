// Shares work among the threads that a caller lends, with results in order.
#pragma once

#include "Basic/LLVM.h"

#include <functional>

namespace dialc {

/// The compiler starts no thread. A program that wants it to use several implements this.
class Threads {
public:
  virtual ~Threads() = default;

  /// How many threads may work at once, the caller's included.
  virtual size_t count() const = 0;
  /// Calls `job` on this thread, and at the same time on up to `helpers` others. Returns once every
  /// call has.
  virtual void share(size_t helpers, function_ref<void()> job) = 0;
};

/// What is left to do with the result of a batch, such as printing it.
using Delivery = std::function<void()>;

/// Splits 0 to `count` into batches, and calls `work(begin, end)` for each: on this thread alone if
/// `threads` is null. The deliveries are called one at a time, in order, as soon as they can be.
void inParallel(size_t count, Threads *threads, function_ref<Delivery(size_t, size_t)> work);

/// Runs both, at once if `threads` has one to spare. They must not write to the same data.
void sideBySide(Threads *threads, function_ref<void()> first, function_ref<void()> second);

} // namespace dialc
