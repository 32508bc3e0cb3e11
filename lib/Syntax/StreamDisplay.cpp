#include "Syntax/StreamDisplay.h"

#include "Basic/Text.h"
#include "Syntax/Envelopes.h"
#include "Syntax/Escapes.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

constexpr size_t longestHeld = 128;
constexpr llvm::StringLiteral shortestFence = "```";

// Whatever one of these three accepts, it accepts each prefix of. So what is held back at the end
// was never shown before, wherever the chunks were cut.

bool mayBecomeTag(StringRef rest) {
  return rest.empty() || ((llvm::isAlpha(rest[0]) || rest[0] == '/' || rest[0] == '!') &&
                          rest.find_first_of("<>\r\n") == npos);
}

bool mayBecomeReference(StringRef rest) {
  rest.consume_front("#");
  return rest.size() < longestReference && llvm::all_of(rest, llvm::isAlnum);
}

bool mayBeFenceOpener(StringRef tail) {
  StringRef rest = tail.ltrim('`');
  return rest.empty() ||
         (startsWith(tail, shortestFence) && isAllBlank(rest.drop_while(llvm::isAlnum)));
}

/// How much of the text can be shown, whatever follows it.
size_t settledSize(StringRef text, bool holdsFences) {
  for (size_t at = text.size() - std::min(text.size(), longestHeld); at < text.size(); ++at) {
    char byte = text[at];
    if ((byte == '<' && mayBecomeTag(text.substr(at + 1))) ||
        (byte == '&' && mayBecomeReference(text.substr(at + 1))) ||
        (byte == '`' && holdsFences && mayBeFenceOpener(text.substr(at))) ||
        (byte == '\r' && at + 1 == text.size()))
      return at;
  }
  return text.size();
}

} // namespace

void StreamDisplay::prose(Range range, ProseEnd end) {
  shownUntil = std::max<size_t>(shownUntil, range.begin);
  if (inTurnFence && !skipFenceCloser(range.end, end == ProseEnd::MayGrow))
    return;
  StringRef fresh = text.slice(shownUntil, range.end);
  size_t size = end == ProseEnd::Final ? fresh.size() : settledSize(fresh, /*holdsFences=*/true);
  if (end == ProseEnd::BeforeFencedElement) {
    bool isOpener = startsWith(fresh.substr(size), shortestFence);
    inTurnFence |= isOpener;
    size = isOpener ? size : fresh.size();
  }
  shownUntil += size;
  if (size > 0)
    sink({StreamEvent::Kind::Prose, fresh.take_front(size)});
}

/// Returns whether there is prose to show after it.
bool StreamDisplay::skipFenceCloser(size_t end, bool mayGrow) {
  StringRef fresh = text.slice(shownUntil, end).take_front(longestHeld);
  StringRef closer = fresh.substr(skipBlanks(fresh, 0));
  StringRef rest = closer.ltrim('`');
  if (rest.empty() && fresh.size() < longestHeld && (mayGrow || closer.empty()))
    return false;
  if (startsWith(closer, shortestFence))
    shownUntil += fresh.size() - rest.size();
  inTurnFence = false;
  return true;
}

void StreamDisplay::opened(const Item &element) {
  OpenElement open;
  if (!stack.empty())
    stack.back().layout.addChild();
  if (stack.empty() && element.tag == Tag::Dial) {
    open.isEnvelope = open.isShown = true;
    enclosedCounts = {};
  } else if (isAct(element.tag) && (stack.empty() || stack.back().isEnvelope)) {
    open.isAct = true;
    open.isShown =
        showsActText && isShownAsItArrives(element.tag) && isAllBlank(element.value("observe"));
    ActCounts &counts = stack.empty() ? looseCounts : enclosedCounts;
    node = localIdOf(element, ++counts[std::to_underlying(element.tag)]);
  }
  stack.push_back(std::move(open));
}

void StreamDisplay::content(Tag tag, Range range, bool mayGrow) {
  OpenElement &open = stack.back();
  if (!open.isShown)
    return;
  if (mayGrow && shownUntil <= range.begin) {
    blankUntil = skipBlanks(text.take_front(range.end), std::max<size_t>(blankUntil, range.begin));
    if (blankUntil >= range.end)
      return;
  }
  shownUntil = std::max<size_t>(shownUntil, range.begin);
  StringRef fresh = text.slice(shownUntil, range.end);
  if (mayGrow)
    fresh = fresh.take_front(settledSize(fresh, /*holdsFences=*/false));
  shownUntil += fresh.size();
  buffer.clear();
  open.layout.add(tag, fresh, buffer);
  if (!buffer.empty())
    sink(open.isAct ? StreamEvent{StreamEvent::Kind::Text, buffer, node}
                    : StreamEvent{StreamEvent::Kind::Prose, buffer});
}

void StreamDisplay::closed(const Item &element) {
  if (stack.back().isAct && !element.boundsGuessed)
    sink({StreamEvent::Kind::Act, {}, node, &element});
  stack.pop_back();
}

void StreamDisplay::restarted() {
  assert(stack.empty());
  looseCounts = {};
  shownUntil = blankUntil = 0;
  inTurnFence = false;
  sink({StreamEvent::Kind::Reset});
}

} // namespace dialc
