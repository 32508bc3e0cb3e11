#include "Session/StepResult.h"

#include "Basic/Text.h"

namespace dialc {

void CappedText::append(StringRef bytes) {
  kept += bytes;
  // One byte more at the head shows whether a character ends there.
  if (kept.size() > capacity + capacity / 2) {
    size_t surplus = kept.size() - capacity - 1;
    kept.erase(capacity / 2 + 1, surplus);
    dropped += surplus;
  }
}

CappedText::Ends CappedText::ends(size_t limit) const {
  constexpr int longestContinuation = 3;
  limit = std::min(limit, capacity);
  if (kept.size() <= limit)
    return {kept};
  size_t headEnd = limit / 2;
  size_t tailStart = kept.size() - limit / 2;
  for (int count = 0; count < longestContinuation; ++count) {
    headEnd -= headEnd > 0 && isContinuationByte(kept[headEnd]) ? 1 : 0;
    tailStart += tailStart < kept.size() && isContinuationByte(kept[tailStart]) ? 1 : 0;
  }
  return {StringRef(kept).take_front(headEnd), StringRef(kept).drop_front(tailStart),
          dropped + tailStart - headEnd};
}

} // namespace dialc
