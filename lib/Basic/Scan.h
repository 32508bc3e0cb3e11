// Searches text sixteen bytes at a time, with the vector types of GCC and Clang.
#pragma once

#include "Basic/LLVM.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace dialc {

using ByteBlock = int8_t __attribute__((vector_size(16)));

/// One bit for each byte of a comparison's result.
inline unsigned bitsOf(ByteBlock matches) {
#ifdef __SSE2__
  return _mm_movemask_epi8(std::bit_cast<__m128i>(matches));
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask(std::bit_cast<v128_t>(matches));
#else
  static_assert(std::endian::native == std::endian::little);
  auto gather = [](uint64_t half) {
    return (half & 0x8080808080808080) * 0x0002040810204081 >> 56;
  };
  auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(matches);
  return gather(low) | gather(high) << 8;
#endif
}

template <typename Bytes> Bytes loadAt(StringRef text, size_t offset) {
  Bytes bytes;
  std::memcpy(&bytes, text.data() + offset, sizeof bytes);
  return bytes;
}

/// Compares as `==` does, but makes no call for a name of usual size.
inline bool isSameName(StringRef a, StringRef b) {
  size_t size = a.size();
  auto endsAreSame = [&]<typename End>(End) {
    size_t last = size - sizeof(End);
    return ((loadAt<End>(a, 0) ^ loadAt<End>(b, 0)) |
            (loadAt<End>(a, last) ^ loadAt<End>(b, last))) == 0;
  };
  if (size != b.size() || size < 2 || size > 16)
    return a == b;
  return size >= 8 ? endsAreSame(uint64_t{})
                   : (size >= 4 ? endsAreSame(uint32_t{}) : endsAreSame(uint16_t{}));
}

/// The first offset from `at` whose byte passes the test, or the size of the text.
///
/// `test` is a generic lambda of comparisons, since it is given a ByteBlock as well as a single
/// byte. Bytes are signed, so those outside ASCII are negative.
template <typename Test>
[[gnu::always_inline]] inline size_t findByte(StringRef text, size_t at, Test test) {
  constexpr size_t half = sizeof(uint64_t);
  auto matches = [&](auto block) {
    return bitsOf(std::bit_cast<ByteBlock>(test(std::bit_cast<ByteBlock>(block))));
  };
  for (; at + sizeof(ByteBlock) <= text.size(); at += sizeof(ByteBlock))
    if (unsigned found = matches(loadAt<ByteBlock>(text, at)); found != 0)
      return at + std::countr_zero(found);
  if (text.size() < half || at >= text.size()) {
    while (at < text.size() && !test(static_cast<int8_t>(text[at])))
      ++at;
    return at;
  }
  // The rest is within the last sixteen bytes, or in two halves that overlap if there are fewer.
  using Halves = uint64_t __attribute__((vector_size(sizeof(ByteBlock))));
  size_t second = text.size() - half;
  size_t first = second - std::min(second, half);
  unsigned found = matches(Halves{loadAt<uint64_t>(text, first), loadAt<uint64_t>(text, second)});
  // The end of the text counts as one more match.
  found = (found & 0xFF) | (found >> half | 1U << half) << (second - first);
  return at + std::countr_zero(found >> (at - first));
}

/// Calls `visit` with the offset of each byte that passes the test, which is as for `findByte`.
template <typename Test, typename Visit>
void forEachByte(StringRef text, size_t at, Test test, Visit visit) {
  for (; at + 4 * sizeof(ByteBlock) <= text.size(); at += 4 * sizeof(ByteBlock)) {
    uint64_t found = 0;
#pragma GCC unroll 4
    for (size_t offset = 0; offset < 4 * sizeof(ByteBlock); offset += sizeof(ByteBlock))
      found |=
          uint64_t{bitsOf(std::bit_cast<ByteBlock>(test(loadAt<ByteBlock>(text, at + offset))))}
          << offset;
    for (; found != 0; found &= found - 1)
      visit(at + std::countr_zero(found));
  }
  for (; (at = findByte(text, at, test)) < text.size(); ++at)
    visit(at);
}

/// The first offset from `at` that has one of the bytes, or the size of the text.
template <char... Bytes> inline size_t findAnyOf(StringRef text, size_t at = 0) {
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

/// Skips blanks as `skipBlanks` does, and is quicker where a line's indentation is likely.
inline size_t skipIndentation(StringRef text, size_t at) {
  return findByte(text, at, [](auto byte) {
    return !(byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r');
  });
}

} // namespace dialc
