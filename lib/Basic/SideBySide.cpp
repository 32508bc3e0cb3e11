#include "Basic/SideBySide.h"

#include <future>

namespace dialc {

void sideBySide(bool parallel, function_ref<void()> first, function_ref<void()> second) {
  if (!parallel) {
    first();
    return second();
  }
  // With both policies, the job runs here if no thread can be had.
  std::future<void> other = std::async(std::launch::async | std::launch::deferred, first);
  second();
  other.get();
}

} // namespace dialc
