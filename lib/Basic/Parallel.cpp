#include "Basic/Parallel.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <future>
#include <mutex>

namespace dialc {

namespace {

unsigned threadCount(unsigned jobs) {
  constexpr unsigned mostThreads = 256;
  return std::min(llvm::hardware_concurrency(jobs).compute_thread_count(), mostThreads);
}

/// If no thread can be had, as under a memory limit, the job runs when its result is asked for.
std::future<void> begin(function_ref<void()> job) {
  return std::async(std::launch::async | std::launch::deferred, job);
}

} // namespace

void sideBySide(bool parallel, function_ref<void()> first, function_ref<void()> second) {
  if (!parallel) {
    first();
    return second();
  }
  std::future<void> other = begin(first);
  second();
  other.get();
}

void inParallel(size_t count, unsigned jobs, function_ref<Delivery(size_t, size_t)> work) {
  if (count == 0)
    return;
  size_t threads = count == 1 || jobs == 1 ? 1 : std::min<size_t>(threadCount(jobs), count);
  // Small enough to share the work evenly, and large enough that the lock is seldom taken.
  size_t batchSize = std::clamp<size_t>(count / (threads * 16), 1, 64);
  std::vector<Delivery> deliveries((count + batchSize - 1) / batchSize);
  std::atomic<size_t> taken = 0;
  size_t delivered = 0;
  std::mutex mutex;

  auto run = [&] {
    for (size_t batch = taken++; batch < deliveries.size(); batch = taken++) {
      Delivery delivery = work(batch * batchSize, std::min(count, (batch + 1) * batchSize));
      std::lock_guard lock(mutex);
      deliveries[batch] = std::move(delivery);
      while (delivered < deliveries.size() && deliveries[delivered])
        std::exchange(deliveries[delivered++], nullptr)();
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < threads)
    helpers.push_back(begin(run));
  run();
  for (std::future<void> &helper : helpers)
    helper.get();
}

} // namespace dialc
