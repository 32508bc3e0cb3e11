#include "Files/Parallel.h"

#include "llvm/Support/Threading.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <pthread.h>
#include <utility>
#include <vector>

namespace dialc {

void inParallel(size_t count, unsigned jobs, function_ref<Delivery(size_t, size_t)> work) {
  constexpr size_t mostThreads = 256;
  size_t threads = std::clamp<size_t>(count, 1, mostThreads);
  if (threads > 1)
    threads = std::min<size_t>(threads, llvm::hardware_concurrency(jobs).compute_thread_count());
  // A batch is small enough to share the work evenly, and large enough to seldom take the lock.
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
  auto start = [](void *job) -> void * {
    (*static_cast<decltype(run) *>(job))();
    return nullptr;
  };
  // Unlike std::thread, pthread_create reports a lack of memory, and the work goes on with fewer.
  std::vector<pthread_t> helpers;
  for (pthread_t helper{};
       helpers.size() + 1 < threads && pthread_create(&helper, nullptr, start, &run) == 0;)
    helpers.push_back(helper);
  run();
  for (pthread_t helper : helpers)
    pthread_join(helper, nullptr);
}

} // namespace dialc
