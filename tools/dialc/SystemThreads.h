// The threads that the command line lends to the compiler.
#pragma once

#include "Basic/Parallel.h"

#include <semaphore>

namespace dialc {

/// However the work nests, no more than `count()` threads run at once.
class SystemThreads final : public Threads {
public:
  /// With `jobs` 0, there is one thread for each core.
  explicit SystemThreads(unsigned jobs);

  size_t count() const override { return total; }
  void share(size_t helpers, function_ref<void()> job) override;

private:
  size_t total;
  std::counting_semaphore<> spare;
};

} // namespace dialc
