// Searches text sixteen bytes at a time, with the vector types of GCC and Clang.
#pragma once

#include "Basic/LLVM.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace dialc {

using ByteBlock = int8_t __attribute__((vector_size(16)));

/// One bit for each byte of a comparison's result.
inline unsigned bitsOf(ByteBlock matches) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(matches));
#else
  static_assert(std::endian::native == std::endian::little);
  auto gather = [](uint64_t half) {
    return (half & 0x8080808080808080) * 0x0002040810204081 >> 56;
  };
  auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(matches);
  return gather(low) | gather(high) << 8;
#endif
}

/// The first offset from `at` whose byte passes the test, or the size of the text.
///
/// `test` is a generic lambda of comparisons, since it is given a ByteBlock as well as a single
/// byte. Bytes are signed, so those outside ASCII are negative.
template <typename Test> inline size_t findByte(StringRef text, size_t at, Test test) {
  auto testBlock = [&](size_t offset) {
    ByteBlock block;
    std::memcpy(&block, text.data() + offset, sizeof block);
    return bitsOf(std::bit_cast<ByteBlock>(test(block)));
  };
  for (; at + sizeof(ByteBlock) <= text.size(); at += sizeof(ByteBlock))
    if (unsigned found = testBlock(at); found != 0)
      return at + std::countr_zero(found);
  if (text.size() >= sizeof(ByteBlock) && at < text.size()) {
    // The last block overlaps what was searched. The end of the text counts as one more match.
    size_t last = text.size() - sizeof(ByteBlock);
    return at + std::countr_zero((testBlock(last) | 1U << sizeof(ByteBlock)) >> (at - last));
  }
  while (at < text.size() && !test(static_cast<int8_t>(text[at])))
    ++at;
  return at;
}

/// The first offset from `at` that has one of the bytes, or the size of the text.
template <char... Bytes> size_t findAnyOf(StringRef text, size_t at = 0) {
  return findByte(text, at, [](auto byte) { return ((byte == Bytes) || ...); });
}

template <char... Bytes> bool hasAnyOf(StringRef text) {
  return findAnyOf<Bytes...>(text) < text.size();
}

/// The first offset from `at` whose byte is no printable ASCII or is one of `Stops`; or the size of
/// the text.
template <char... Stops> size_t skipPrintableAscii(StringRef text, size_t at = 0) {
  return findByte(
      text, at, [](auto byte) { return ((byte < ' ' || byte == 0x7F) || ... || (byte == Stops)); });
}

inline bool isPrintableAscii(StringRef text) { return skipPrintableAscii(text) == text.size(); }

/// As `skipBlanks`, and quicker where the indentation of a line is likely.
inline size_t skipIndentation(StringRef text, size_t at) {
  return findByte(text, at, [](auto byte) {
    return !(byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r');
  });
}

} // namespace dialc
