#include "Syntax/CodeSpans.h"

#include "Basic/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr size_t shortestFenceLength = 3;
constexpr ByteSet unmarked([](char byte) { return byte != '`' && byte != '~'; });
constexpr ByteSet unremarkable([](char byte) {
  return !std::string_view("`~<\r\n").contains(byte);
});

} // namespace

Cover CodeSpans::coverOf(size_t at) {
  StringRef before = scanner.text().take_front(at);
  // Most prose has no mark, and in a long stretch memchr shows that sooner.
  if (constexpr size_t longStretch = 32; !waiting && cursor + longStretch < at &&
                                         before.find('`', cursor) == npos &&
                                         before.find('~', cursor) == npos)
    cursor = at;
  while ((cursor = unmarked.skip(before, cursor)) < at) {
    if (fence) {
      Range run = runAt(cursor);
      if (before[cursor] == fence->mark && closesFence(run))
        fence.reset();
      cursor = run.end;
    } else if (!readOpener()) {
      return Cover::Unsettled;
    }
  }
  if (cursor > at)
    return Cover::Span;
  return fence ? Cover::Fence : Cover::None;
}

/// Moves past the span that opens at the cursor, or else past the run there.
bool CodeSpans::readOpener() {
  if (!waiting)
    waiting = Opener{cursor, runAt(cursor).size(), scanner.text()[cursor]};
  size_t end = waiting->mark == '`' ? findSpanCloser(*waiting) : npos;
  if (end == unsettled)
    return false;
  Opener opener{cursor, waiting->length, waiting->mark};
  waiting.reset();
  cursor = end != npos ? end : opener.at;
  if (end == npos && opener.length >= shortestFenceLength) {
    opener.startsLine = startsLine(opener.offset);
    if (opensFence(opener))
      fence = opener;
  }
  return true;
}

size_t CodeSpans::findSpanCloser(Opener &opener) {
  Range run(opener.offset, opener.offset + opener.length);
  if (auto known = failures.find(within); known != failures.end() &&
                                          known->second.spanSearch.contains(run) &&
                                          known->second.lastRunOfLength[opener.length] < run.end)
    return npos;
  size_t end = findCloser(opener, /*withinLine=*/true, [&](Range other) {
    if (other.size() == opener.length)
      return true;
    size_t &last = failures[within].lastRunOfLength[other.size()];
    last = std::max<size_t>(last, other.begin);
    return false;
  });
  if (end == npos)
    failures[within].spanSearch = {run.end, opener.at};
  return end;
}

size_t CodeSpans::fenceEnd() {
  assert(fence);
  Failures &known = failures[within];
  Range &failed = fence->mark == '`' ? known.backtickFenceSearch : known.tildeFenceSearch;
  if (failed.begin <= fence->offset && fence->offset < failed.end)
    return npos;
  size_t end =
      findCloser(*fence, /*withinLine=*/false, [&](Range run) { return closesFence(run); });
  if (end == npos)
    failed = {fence->offset, fence->at};
  return end;
}

bool CodeSpans::fenceHasLanguage() const {
  return llvm::isAlnum(scanner.text()[fence->offset + fence->length]);
}

size_t CodeSpans::findCloser(Opener &opener, bool withinLine,
                             function_ref<bool(Range)> closes) const {
  StringRef text = scanner.text();
  for (size_t &at = opener.at;;) {
    if (opener.runBegin != npos) {
      while (at < text.size() && text[at] == opener.mark)
        ++at;
      if (scanner.awaits(at))
        return unsettled;
      if (closes({opener.runBegin, at}))
        return at;
      opener.runBegin = npos;
    }
    at = unremarkable.skip(text, at);
    if (at == text.size())
      return scanner.notFound();
    if (withinLine && isLineEnd(text[at]))
      return npos;
    if (Answer leaves = leavesParent(opener); leaves != Answer::No)
      return leaves == Answer::Yes ? npos : unsettled;
    if (text[at] == opener.mark)
      opener.runBegin = at;
    ++at;
  }
}

/// Whether the search stands at the parent's end tag, and not at that of an example in the code.
Answer CodeSpans::leavesParent(Opener &opener) const {
  if (within == Tag::Document || scanner.text()[opener.at] != '<')
    return Answer::No;
  TagHead head = scanner.headAt(opener.at);
  if (head.isUnsettled)
    return Answer::Unsettled;
  if (head.tag != within)
    return Answer::No;
  if (head.closes && opener.depth == 0)
    return Answer::Yes;
  opener.depth = head.closes ? opener.depth - 1 : opener.depth + 1;
  return Answer::No;
}

bool CodeSpans::opensFence(const Opener &opener) const {
  if (opener.startsLine || opener.mark != '`')
    return opener.startsLine;
  // Outside an act, a false fence would hide acts, so only a language may follow on the line.
  StringRef rest = scanner.text().substr(opener.at).drop_while(llvm::isAlnum);
  return (within != Tag::Document && within != Tag::Dial) || (!rest.empty() && isLineEnd(rest[0]));
}

bool CodeSpans::closesFence(Range run) const {
  StringRef text = scanner.text();
  char next = run.end < text.size() ? text[run.end] : '\n';
  return run.size() >= fence->length &&
         (isLineEnd(next) || next == '<' ||
          (!llvm::isAlnum(next) && (!fence->startsLine || startsLine(run.begin))));
}

Range CodeSpans::runAt(size_t at) const {
  StringRef text = scanner.text();
  return {at, std::min(text.find_first_not_of(text[at], at), text.size())};
}

/// The marker of a list's item may stand before it, and so may the tag that the prose follows.
bool CodeSpans::startsLine(size_t at) const {
  static constexpr ByteSet margin(" \t-*+0123456789.)");
  StringRef text = scanner.text();
  if (at > begin && !isBlank(text[at - 1]))
    return false;
  while (at > begin && margin.has(text[at - 1]))
    --at;
  return at == begin || isLineEnd(text[at - 1]);
}

bool CodeSpans::isInQuotation(size_t at) {
  StringRef text = scanner.text();
  size_t lineBegin = at;
  while (lineBegin > lineKnownUntil && !isLineEnd(text[lineBegin - 1]))
    --lineBegin;
  if (lineBegin == 0 || isLineEnd(text[lineBegin - 1]))
    quoted = text[skipBlanks(text, lineBegin)] == '>';
  lineKnownUntil = at;
  return quoted;
}

} // namespace dialc
