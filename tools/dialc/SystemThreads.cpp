#include "SystemThreads.h"

#include "llvm/Support/Threading.h"

#include <pthread.h>
#include <sched.h>

namespace dialc {
namespace {

constexpr unsigned mostThreads = 256;

/// What the helpers of one call of `share` have in common.
struct Shared {
  function_ref<void()> job;
  std::counting_semaphore<> &spare;
  cpu_set_t allowedCores;
};

void *help(void *argument) {
  const Shared &shared = *static_cast<Shared *>(argument);
  sched_setaffinity(0, sizeof(cpu_set_t), &shared.allowedCores);
  // Threads that share their descriptors take turns at each `open` and `close`.
  unshare(CLONE_FILES);
  shared.job();
  shared.spare.release();
  return nullptr;
}

/// Linux often starts a thread on its parent's core, and takes milliseconds to move one of the two.
/// So a helper starts on any other core, and is then free to run on all.
bool startHelper(pthread_t &thread, Shared &shared) {
  cpu_set_t others = shared.allowedCores;
  CPU_CLR(sched_getcpu(), &others);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (CPU_COUNT(&others) > 0)
    pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
  bool started = pthread_create(&thread, &attributes, help, &shared) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

} // namespace

SystemThreads::SystemThreads(unsigned jobs)
    : total(std::min(llvm::hardware_concurrency(jobs).compute_thread_count(), mostThreads)),
      spare(static_cast<ptrdiff_t>(total) - 1) {}

void SystemThreads::share(size_t helpers, function_ref<void()> job) {
  Shared shared{job, spare};
  sched_getaffinity(0, sizeof(cpu_set_t), &shared.allowedCores);
  SmallVector<pthread_t> running;
  while (running.size() < helpers && spare.try_acquire()) {
    // No thread may be had, as under a memory limit. This one then does all of the work.
    if (!startHelper(running.emplace_back(), shared)) {
      running.pop_back();
      spare.release();
      break;
    }
  }
  job();
  if (running.empty())
    return;
  // While this thread waits, a helper may start another in its place.
  spare.release();
  for (pthread_t helper : running)
    pthread_join(helper, nullptr);
  spare.acquire();
}

} // namespace dialc
