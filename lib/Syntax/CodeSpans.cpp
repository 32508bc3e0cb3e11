#include "Syntax/CodeSpans.h"

#include "Basic/Text.h"

namespace dialc {

constexpr size_t shortestFence = 3;

size_t CodeSpans::codeOver(size_t from, size_t at, function_ref<size_t()> fenceLimit) {
  bool fences = static_cast<bool>(fenceLimit);
  StringRef before = text.slice(from, at);
  if (!before.contains('`') && !(fences && before.contains('~')))
    return npos;
  size_t limit = fences ? fenceLimit() : text.size();
  for (size_t next = from; next < at;) {
    if (text[next] != '`' && text[next] != '~') {
      ++next;
      continue;
    }
    size_t length = runLength(next);
    size_t end = text[next] == '`' ? closerEnd(next + length, length, limit, true) : npos;
    if (end == npos && fences && length >= shortestFence)
      end = fenceEnd(from, next, length, limit);
    if (end != npos && end > at)
      return end;
    next = end == npos ? next + length : end;
  }
  return npos;
}

size_t CodeSpans::fenceEnd(size_t from, size_t opener, size_t length, size_t limit) {
  char mark = text[opener];
  if (mark == '~' && opener < tildesAreTextUntil)
    return npos;
  // Models also open a fence at the end of a sentence. Unclosed, such a run is just backticks.
  if (!startsLine(from, opener))
    return mark == '`' ? closerEnd(opener + length, length, limit, false) : npos;
  StringRef bounded = text.take_front(limit);
  for (size_t at = bounded.find(mark, opener + length); at != npos;) {
    size_t end = at + runLength(at);
    bool endsLine = end == text.size() || isLineEnd(text[end]);
    if (end - at >= length && (endsLine || startsLine(opener, at)))
      return end;
    at = bounded.find(mark, end);
  }
  // Tildes with no closer are more likely a rule under a heading.
  if (mark == '~')
    tildesAreTextUntil = limit;
  return mark == '`' ? limit : npos;
}

size_t CodeSpans::closerEnd(size_t from, size_t length, size_t limit, bool withinLine) {
  Searched &searched = withinLine ? line : element;
  bool known = from <= searched.end;
  if (known && searched.lastRunOfLength.lookup(length) < from)
    return npos;
  if (!known)
    searched.lastRunOfLength.shrink_and_clear();
  size_t at = from;
  while (at < limit && !(withinLine && isLineEnd(text[at]))) {
    if (text[at] != '`') {
      ++at;
      continue;
    }
    size_t found = runLength(at);
    if (found == length)
      return at + found;
    if (!known)
      searched.lastRunOfLength[found] = at;
    at += found;
  }
  searched.end = std::max(searched.end, at);
  return npos;
}

size_t CodeSpans::runLength(size_t at) const {
  return std::min(text.find_first_not_of(text[at], at), text.size()) - at;
}

bool CodeSpans::startsLine(size_t from, size_t at) const {
  while (at > from && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    --at;
  return at == 0 || isLineEnd(text[at - 1]) || (at == from && text[at - 1] == '>');
}

} // namespace dialc
