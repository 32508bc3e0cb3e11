// The arrays of a large input are filled once, front to back, and a page fault for each 4 KiB of
// them would be a quarter of the run. Huge pages cut that to almost nothing.
#ifndef DIALC_SANITIZED

#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <sys/mman.h>

namespace {

constexpr size_t hugePage = 2 << 20;

void *allocate(size_t size, size_t alignment) {
  void *memory = nullptr;
  if (size >= hugePage / 2) {
    size = (size + hugePage - 1) / hugePage * hugePage;
    if ((memory = std::aligned_alloc(hugePage, size)))
      madvise(memory, size, MADV_HUGEPAGE);
  } else {
    memory = alignment > alignof(std::max_align_t) ? std::aligned_alloc(alignment, size)
                                                   : std::malloc(std::max<size_t>(size, 1));
  }
  if (!memory)
    llvm::report_bad_alloc_error("operator new");
  return memory;
}

} // namespace

void *operator new(size_t size) { return allocate(size, 1); }
void *operator new(size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<size_t>(alignment));
}
void operator delete(void *memory) noexcept { std::free(memory); }
void operator delete(void *memory, size_t) noexcept { std::free(memory); }
void operator delete(void *memory, std::align_val_t) noexcept { std::free(memory); }
void operator delete(void *memory, size_t, std::align_val_t) noexcept { std::free(memory); }

#endif
