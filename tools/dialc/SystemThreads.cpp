#include "SystemThreads.h"

#include "llvm/Support/Threading.h"

#include <future>
#include <sched.h>
#include <vector>

namespace dialc {

constexpr unsigned mostThreads = 256;

SystemThreads::SystemThreads(unsigned jobs)
    : total(std::min(llvm::hardware_concurrency(jobs).compute_thread_count(), mostThreads)),
      spare(static_cast<ptrdiff_t>(total) - 1) {}

void SystemThreads::share(size_t helpers, function_ref<void()> job) {
  std::vector<std::future<void>> running;
  // If no thread can be had, as under a memory limit, the job runs when its result is asked for.
  while (running.size() < helpers && spare.try_acquire())
    running.push_back(std::async(std::launch::async | std::launch::deferred, [&] {
      // Threads that share their descriptors take turns at each `open` and `close`.
      unshare(CLONE_FILES);
      job();
      spare.release();
    }));
  job();
  for (std::future<void> &helper : running)
    helper.get();
}

} // namespace dialc
