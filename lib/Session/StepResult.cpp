#include "Session/StepResult.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

constexpr StringRef cutStart = "\n[dialc: output truncated, ";
constexpr StringRef cutEnd = " bytes cut]\n";

CappedText::Ends endsOf(StringRef text, size_t limit) {
  constexpr int longestContinuation = 3;
  if (text.size() <= limit)
    return {text};
  size_t headEnd = limit / 2;
  size_t tailStart = text.size() - limit / 2;
  for (int count = 0; count < longestContinuation; ++count) {
    headEnd -= headEnd > 0 && isContinuationByte(text[headEnd]) ? 1 : 0;
    tailStart += tailStart < text.size() && isContinuationByte(text[tailStart]) ? 1 : 0;
  }
  return {text.take_front(headEnd), text.drop_front(tailStart), tailStart - headEnd};
}

} // namespace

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
  Ends ends = endsOf(kept, std::min(limit, capacity));
  ends.cut += dropped;
  return ends;
}

std::string cutLine(size_t bytes) { return (cutStart + Twine(bytes) + cutEnd).str(); }

std::string cutMiddle(StringRef text, size_t limit) {
  auto [head, tail, cut] = endsOf(text, limit);
  if (cut == 0)
    return text.str();
  // The middle may have the line of an earlier cut, whose bytes count too.
  StringRef earlier = text.substr(head.size(), cut).split(cutStart).second;
  if (size_t count = 0; !earlier.consumeInteger(10, count) && startsWith(earlier, cutEnd))
    cut += count - cutLine(count).size();
  return (head + cutLine(cut) + tail).str();
}

} // namespace dialc
