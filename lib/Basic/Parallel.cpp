#include "Basic/Parallel.h"

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

namespace dialc {

void sideBySide(Threads *threads, function_ref<void()> first, function_ref<void()> second) {
  std::atomic<size_t> taken = 0;
  auto run = [&] {
    for (size_t job = taken++; job < 2; job = taken++)
      (job == 0 ? first : second)();
  };
  threads ? threads->share(1, run) : run();
}

void inParallel(size_t count, Threads *threads, function_ref<Delivery(size_t, size_t)> work) {
  if (count == 0)
    return;
  size_t workers = threads ? std::min(threads->count(), count) : 1;
  // Small enough to share the work evenly, and large enough that the lock is seldom taken.
  size_t batchSize = std::clamp<size_t>(count / (workers * 16), 1, 64);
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
  workers > 1 ? threads->share(workers - 1, run) : run();
}

} // namespace dialc
