#include "Syntax/ProseReader.h"

#include "Basic/Text.h"
#include "Syntax/Mentions.h"

namespace dialc {
namespace {

using ProseEnd = ReadListener::ProseEnd;

/// Few files have more items, and room that is reserved and not used costs nothing.
constexpr size_t bytesPerItem = 24;
constexpr llvm::StringLiteral doctypeOpener = "<!DOCTYPE";
constexpr llvm::StringLiteral entityOpener = "<!ENTITY";

bool isWuce(Tag tag) { return tag == Tag::Wuce || tag == Tag::WuceStep; }

} // namespace

ProseReader::ProseReader(StringRef source, Range window, bool complete, PassStart start,
                         Diagnostics &diagnostics, ReadListener *listener)
    : scanner(source.take_front(window.end), complete), text(scanner.text()),
      diagnostics(diagnostics), listener(listener),
      tree(source, window, window.size() / bytesPerItem + 16), code(scanner), reasoning(scanner),
      elements(scanner, tree, diagnostics, listener), start(start), at(start.offset),
      proseBegin(at), examples(start.examples), sawReasoning(start.sawReasoning) {
  code.restart(at);
}

void ProseReader::extend(StringRef longer, bool complete) {
  scanner.extend(longer, complete);
  tree.source = text = longer;
}

std::optional<PassStart> ProseReader::read() {
  while (!restart && readNext()) {
  }
  assert(restart || !scanner.isComplete() || at == text.size());
  if (!restart && !element)
    tellProse(scanner.isComplete() ? ProseEnd::Final : ProseEnd::MayGrow);
  return restart;
}

Tree ProseReader::finish() {
  tree.close(Tree::rootIndex, text.size());
  return std::move(tree);
}

bool ProseReader::readNext() {
  if (element)
    return elements.read() && finishElement();
  if (opener)
    return readReasoning();
  at = findBracket(text, at);
  return at < text.size() && readBracket();
}

bool ProseReader::readBracket() {
  bool isAngle = text[at] == '<';
  TagHead head = isAngle ? scanner.headAt(at) : TagHead();
  if (head.isUnsettled)
    return false;
  bool isElement = isElementTag(head);
  Marker marker = isElement ? Marker() : markerAt(scanner, at);
  if (marker.isUnsettled)
    return false;
  bool isDeclaration = isAngle && startsWith(text.substr(at + 1), "!");
  bool isCut = isAngle && isCutTag(head);
  if (!isElement && !marker && !isDeclaration && !isCut)
    return passOver();

  Cover cover = code.coverOf(at);
  if (cover == Cover::Unsettled || cover == Cover::Span || code.isInQuotation(at))
    return cover != Cover::Unsettled && passOver();
  bool fenced = cover == Cover::Fence;
  if (marker.isFrame)
    return hideUpTo(marker.range.end);
  if (marker.closes)
    return readLoneCloser(marker, fenced);
  if (marker) {
    opener = Opener{marker, at == proseBegin || startsLineOrFollowsTag(text, at), fenced};
    return true;
  }
  // A bare fence that never closes may be the closer of one that was misread. Behind it, an element
  // must not be dropped as an example.
  if (fenced && isElement && examples != Examples::None && !code.fenceHasLanguage()) {
    size_t end = code.fenceEnd();
    if (end == unsettled)
      return false;
    fenced = end != npos;
  }
  if (fenced && examples == Examples::AllFenced)
    return passOver();
  if (isElement)
    return readTag(head, fenced);
  if (isDeclaration)
    return readDeclaration();
  diagnostics.report(Code::Truncated, {at, text.size()}, "the input ends inside a tag")
      .withHelp("the reply was cut off; send the whole turn again");
  return hideUpTo(text.size());
}

bool ProseReader::isElementTag(const TagHead &head) const {
  if (head.tag == Tag::Dial || isAct(head.tag) || (head && tree.language == Language::Wuce))
    return !head.closes || head.tag != Tag::Unknown || !markerAt(scanner, at);
  if (head.closes)
    return false;
  return isWuce(head.tag) ? !sawElement && startsLineOrFollowsTag(text, at)
                          : !isCutTag(head) && isMisspeltAct(head, text);
}

bool ProseReader::isCutTag(const TagHead &head) const {
  if (head.begin + 1 == text.size())
    return startsLineOrFollowsTag(text, head.begin);
  return head && head.nameRange().end == text.size() &&
         (head.isDial() || startsWithAnyCase("dial", head.name));
}

bool ProseReader::readTag(const TagHead &head, bool fenced) {
  bool isEnvelope = head.tag == Tag::Dial || head.tag == Tag::Wuce;
  if (fenced && !isEnvelope && examples == Examples::FencedActs)
    return passOver();
  size_t nameEnd = head.nameRange().end;
  bool isBare = startsWith(text.substr(nameEnd), ">");
  if (Answer mentioned = isBare ? isMentioned(scanner, {at, nameEnd + 1}) : Answer::No;
      mentioned != Answer::No)
    return mentioned == Answer::Yes && passOver();

  sawFencedTag |= fenced;
  sawFencedAct |= fenced && !isEnvelope;
  if (head.closes) {
    reportStrayEndTag(head, diagnostics);
    return hideUpTo(nameEnd + (isBare ? 1 : 0));
  }
  if (Examples found = isEnvelope ? Examples::AllFenced : Examples::FencedActs;
      !fenced && found > examples) {
    examples = found;
    if (isEnvelope ? sawFencedTag : sawFencedAct) {
      restart = {start.offset, start.sawReasoning, found};
      return true;
    }
  }
  if (!sawElement && isWuce(head.tag))
    tree.language = Language::Wuce;
  tellProse(fenced ? ProseEnd::BeforeFencedElement : ProseEnd::Final);
  sawElement = true;
  elementIsFenced = fenced;
  element = elements.start(head);
  return true;
}

bool ProseReader::finishElement() {
  const Item &item = tree[*std::exchange(element, std::nullopt)];
  if (item.hasSyntaxError) {
    tree[Tree::rootIndex].hasSyntaxError = true;
    if (size_t end = sawReasoning ? npos : draftEnd(item); end != npos)
      restart = {end, /*sawReasoning=*/true};
    else if (elementIsFenced && swallowsUnfencedEnvelope(item))
      restart = {start.offset, start.sawReasoning, Examples::AllFenced};
  }
  proseBegin = at = item.range.end;
  code.skipTo(at);
  return true;
}

/// The offset after a closer that left part of the element unfinished, or npos. The element is then
/// a draft in reasoning that began with the reply.
size_t ProseReader::draftEnd(const Item &outermost) const {
  StringRef written = text.take_front(outermost.range.end);
  for (size_t next = outermost.range.begin; (next = findBracket(written, next)) < written.size();
       ++next) {
    Marker marker = markerAt(scanner, next);
    if (!marker.closes || marker.isFrame || isMentioned(scanner, marker.range) == Answer::Yes)
      continue;
    const Item *innermost = &outermost;
    for (const Item &item : outermost.descendants())
      if (item.tag != Tag::Text && item.range.contains({next + 1, next + 1}))
        innermost = &item;
    return innermost->boundsGuessed ? marker.range.end : npos;
  }
  return npos;
}

/// Whether an example that was left open has run past its fence, and over the real turn.
bool ProseReader::swallowsUnfencedEnvelope(const Item &example) {
  size_t end = code.fenceEnd();
  return example.range.begin < end && end < example.range.end &&
         TagScanner(text.take_front(example.range.end)).findStartTag(Tag::Dial, end) != npos;
}

bool ProseReader::readReasoning() {
  size_t end = reasoning.blockEnd(opener->marker, opener->startsLine);
  if (end == unsettled)
    return false;
  auto [marker, startsLine, fenced] = *std::exchange(opener, std::nullopt);
  if (end == npos && (!startsLine || (fenced && code.fenceEnd() != npos)))
    return passOver();
  if (end == npos)
    reportUnclosedSection(text, marker.range, marker.pair->closer, diagnostics);
  sawReasoning = true;
  return hideUpTo(std::min(end, text.size()));
}

bool ProseReader::readLoneCloser(const Marker &marker, bool fenced) {
  Answer mentioned = isMentioned(scanner, marker.range);
  if (mentioned != Answer::No)
    return mentioned == Answer::Yes && passOver();
  if (size_t fenceEnd = fenced ? code.fenceEnd() : npos; fenceEnd != npos)
    return fenceEnd != unsettled && passOver();
  // The block began with the reply, so all that was read so far was a draft.
  if (!sawReasoning)
    restart = {marker.range.end, /*sawReasoning=*/true};
  return restart || hideUpTo(marker.range.end);
}

/// Deals with a `<!`.
bool ProseReader::readDeclaration() {
  StringRef rest = text.substr(at);
  if (startsWith(rest, commentOpener)) {
    size_t end = scanner.commentEnd(at);
    if (end == npos)
      reportUnclosedSection(text, {at, at + commentOpener.size()}, commentCloser, diagnostics);
    else if (end != unsettled)
      tree.addComment({at, end});
    return end != unsettled && hideUpTo(std::min(end, text.size()));
  }
  if (scanner.awaits(at + doctypeOpener.size()))
    return false;
  if (sawDoctype && startsWith(rest, entityOpener)) {
    diagnostics
        .report(Code::Syntax, {at, at + entityOpener.size()}, "DIAL has no declared entities")
        .withHelp("remove the DOCTYPE, and write each entity's text where it is used");
    sawDoctype = false;
  }
  sawDoctype |= startsWith(rest, doctypeOpener);
  return passOver();
}

/// The bracket is prose.
bool ProseReader::passOver() {
  ++at;
  return true;
}

/// The text from `at` to `end` is neither prose nor an element.
bool ProseReader::hideUpTo(size_t end) {
  tellProse(ProseEnd::Final);
  proseBegin = at = end;
  code.skipTo(end);
  return true;
}

void ProseReader::tellProse(ProseEnd end) const {
  if (listener)
    listener->prose({proseBegin, at}, end);
}

} // namespace dialc
