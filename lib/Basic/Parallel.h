// Shares work among the threads that a caller lends, with results in order.
#pragma once

#include "Basic/LLVM.h"

#include <functional>
#include <vector>

namespace dialc {

/// The compiler starts no thread. A program that wants it to use several implements this.
class Threads {
public:
  virtual ~Threads() = default;

  /// How many threads may work at once, the caller's included.
  virtual size_t count() const = 0;
  /// Calls `job` on this thread, and at the same time on up to `helpers` others. Returns once every
  /// call has. A file that one of the calls opens may be closed to the others.
  virtual void share(size_t helpers, function_ref<void()> job) = 0;
};

/// What is left to do with the result of a batch, such as printing it.
using Delivery = std::function<void()>;

/// Splits 0 to `count` into batches, and calls `work(begin, end)` for each: on this thread alone if
/// `threads` is null. The deliveries are called one at a time, in order, as soon as they can be.
void inParallel(size_t count, Threads *threads, function_ref<Delivery(size_t, size_t)> work);

/// Calls `work(index, results)` for each index up to `count`, and gives all that it appends, in the
/// order of the indices.
template <typename Result, typename Work>
std::vector<Result> collectInParallel(size_t count, Threads *threads, Work work) {
  std::vector<Result> all;
  if (!threads) {
    for (size_t index = 0; index < count; ++index)
      work(index, all);
    return all;
  }
  all.reserve(count);
  inParallel(count, threads, [&](size_t begin, size_t end) -> Delivery {
    std::vector<Result> some;
    for (size_t index = begin; index < end; ++index)
      work(index, some);
    return [&, some = std::move(some)]() mutable {
      std::move(some.begin(), some.end(), std::back_inserter(all));
    };
  });
  return all;
}

/// Runs both, at once if `threads` has one to spare. They must not write to the same data.
void sideBySide(Threads *threads, function_ref<void()> first, function_ref<void()> second);

} // namespace dialc
