// Between JavaScript's strings and UTF-8. Node's own conversions take longer than a check does, and
// turn a lone surrogate into U+FFFD.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>

namespace dialc::binding {

/// Copies whole blocks for as long as they are ASCII, and moves both pointers past them.
template <typename From, typename To> void copyAscii(const From *&in, const From *end, To *&out) {
  std::array<std::make_unsigned_t<From>, 16> block{};
  for (; static_cast<size_t>(end - in) >= block.size(); in += block.size(), out += block.size()) {
    std::memcpy(block.data(), in, sizeof block);
    std::make_unsigned_t<From> bits = 0;
    for (auto unit : block)
      bits |= unit;
    if (bits >= 0x80)
      break;
    std::copy(block.begin(), block.end(), out);
  }
  while (in < end && static_cast<std::make_unsigned_t<From>>(*in) < 0x80)
    *out++ = static_cast<To>(*in++);
}

/// A lone surrogate becomes bytes that are no UTF-8, which the library reports.
inline std::string toUtf8(std::u16string_view units) {
  std::string bytes(units.size() * 3, 0);
  char *out = bytes.data();
  const char16_t *in = units.data(), *end = in + units.size();
  for (copyAscii(in, end, out); in < end; copyAscii(in, end, out)) {
    char32_t point = *in++;
    if ((point & 0xFC00) == 0xD800 && in < end && (*in & 0xFC00) == 0xDC00)
      point = 0x10000 + ((point & 0x3FF) << 10) + (*in++ & 0x3FF);
    int following = point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3);
    *out++ = static_cast<char>((0xFF80 >> following) | (point >> (6 * following)));
    while (following-- > 0)
      *out++ = static_cast<char>(0x80 | ((point >> (6 * following)) & 0x3F));
  }
  bytes.resize(out - bytes.data());
  return bytes;
}

/// For valid UTF-8, as the library gives it.
inline std::u16string toUtf16(std::string_view bytes) {
  std::u16string units(bytes.size(), 0);
  char16_t *out = units.data();
  const char *in = bytes.data(), *end = in + bytes.size();
  for (copyAscii(in, end, out); in < end; copyAscii(in, end, out)) {
    auto lead = static_cast<unsigned char>(*in++);
    int length = std::countl_one(lead);
    char32_t point = lead & (0x7F >> length);
    while (--length > 0 && in < end)
      point = (point << 6) | (*in++ & 0x3F);
    if (point >= 0x10000)
      *out++ = static_cast<char16_t>(0xD7C0 + (point >> 10));
    *out++ = static_cast<char16_t>(point >= 0x10000 ? 0xDC00 | (point & 0x3FF) : point);
  }
  units.resize(out - units.data());
  return units;
}

} // namespace dialc::binding
