// The text of one input, and ranges in it.
#pragma once

#include "Basic/LLVM.h"

#include <cstdint>
#include <memory>
#include <string>

namespace dialc {

constexpr size_t maxSourceBytes = size_t{256} << 20;

constexpr StringRef utf8ByteOrderMark = "\xEF\xBB\xBF";

/// The name of a source that a host hands over, and that is no file.
constexpr StringRef replyName = "<reply>";

/// Byte offsets into a source's text. The end is exclusive.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  Range() = default;
  Range(size_t begin, size_t end) : begin(begin), end(end) {}

  uint32_t size() const { return end - begin; }
  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  bool operator==(const Range &) const = default;
};

/// The place of `part`, which is a view of `text`.
inline Range rangeIn(StringRef text, StringRef part) {
  return Range(part.begin() - text.begin(), part.end() - text.begin());
}

/// How a file was saved, so that it can be saved the same way again.
struct Encoding {
  std::string name = "UTF-8";
  StringRef byteOrderMark;
  /// The bytes that followed the mark, unless they were UTF-8.
  std::shared_ptr<const std::string> original;
};

struct Source {
  /// The name shown in diagnostics.
  std::string name;
  /// UTF-8 with no byte-order mark, and with the line ends that the file has.
  StringRef text;
  Encoding encoding;
  /// Keeps `text` alive. Empty where the caller does that.
  std::shared_ptr<const void> storage;

  void hold(std::string newText) {
    auto held = std::make_shared<std::string>(std::move(newText));
    text = *held;
    storage = std::move(held);
  }
};

} // namespace dialc
