// Functions that LLVM's static library would otherwise take from the machine that built it.
// With these, a binary needs no libtinfo and loads on glibc 2.34.
#include <cstdint>
#include <cstdlib>

#include <unistd.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

/// glibc has it since 2.36. LLVM names temporary files with it.
uint32_t arc4random() noexcept {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0)
    std::abort();
  return value;
}

// LLVM asks terminfo whether to colour its own messages, and finds no terminal. dialc decides for
// its output by itself.
int setupterm(const char *, int, int *) { return -1; }
int tigetnum(const char *) { return -1; }
void *set_curterm(void *) { return nullptr; }
int del_curterm(void *) { return -1; }
}
// NOLINTEND(readability-identifier-naming)
