// Skips plain ASCII eight bytes at a time. Printing a report is mostly that.
#pragma once

#include "Basic/LLVM.h"

#include "llvm/Support/Endian.h"

#include <bit>

namespace dialc {

/// The first offset from `at` whose byte is no printable ASCII or is one of `Stops`; or the size of
/// the text.
template <char... Stops> size_t skipPrintableAscii(StringRef text, size_t at = 0) {
  constexpr uint64_t ones = 0x0101010101010101;
  for (; at + sizeof ones <= text.size(); at += sizeof ones) {
    // Each term sets the top bit of the bytes that it finds. A carry can spoil only later bytes.
    uint64_t word = llvm::support::endian::read64le(text.data() + at);
    uint64_t found =
        ((word | (word + ones) | (word - ' ' * ones)) | ... | ((word ^ (Stops * ones)) - ones));
    if (found &= 0x80 * ones; found != 0)
      return at + std::countr_zero(found) / 8;
  }
  while (at < text.size() && text[at] >= ' ' && text[at] < 0x7F && ((text[at] != Stops) && ...))
    ++at;
  return at;
}

inline bool isPrintableAscii(StringRef text) { return skipPrintableAscii(text) == text.size(); }

} // namespace dialc
