// An `http` step's text with a marker in place of each slot, and the way back to the text.
#pragma once

#include "Basic/Text.h"
#include "Commands/Http/Request.h"

#include "llvm/ADT/STLExtras.h"

#include <utility>

namespace dialc {

class MarkedText {
public:
  MarkedText(StringRef written, ArrayRef<Slot> slots) : written(written), slots(slots) {
    size_t copied = 0;
    for (const Slot &slot : slots) {
      text += written.slice(std::exchange(copied, slot.range.end), slot.range.begin);
      text += "{{" + markerName(ends.size()) + "}}";
      ends.push_back(text.size());
    }
    text += written.substr(copied);
  }

  /// The finding with its place and its words as the step has them.
  Finding asWritten(Finding finding) const {
    std::string message = finding.message;
    finding.message = replaceMarkers(message, [&](const SlotMarker &marker, bool) {
      Range range = marker.slot < slots.size() ? slots[marker.slot].range : Range();
      return written.slice(range.begin, range.end).str();
    });
    finding.range = {offsetAsWritten(finding.range.begin), offsetAsWritten(finding.range.end)};
    return finding;
  }

  /// Where the part stands; or the first line, if quotes or escapes hide it.
  Range find(StringRef part) const {
    size_t at = text.find(part);
    return at == npos ? Range(0, StringRef(text).take_until(isLineEnd).size())
                      : Range(at, at + part.size());
  }

  std::string text;

private:
  size_t offsetAsWritten(size_t offset) const {
    size_t before = llvm::upper_bound(ends, offset) - ends.begin();
    size_t mapped = before == 0 ? offset : slots[before - 1].range.end + offset - ends[before - 1];
    return std::min<size_t>(mapped,
                            before < slots.size() ? slots[before].range.begin : written.size());
  }

  StringRef written;
  ArrayRef<Slot> slots;
  /// Where each marker ends.
  std::vector<size_t> ends;
};

} // namespace dialc
