#include "Syntax/Reasoning.h"

#include "Basic/Text.h"
#include "Syntax/Mentions.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

ArrayRef<MarkerPair> markerPairs() {
  static const auto pairs = [] {
    constexpr llvm::StringLiteral table =
#include "schema/reasoning-markers.txt.inc"
        ;
    SmallVector<MarkerPair, 32> rows;
    for (StringRef line : llvm::split(table, '\n'))
      if (auto [opener, closer] = line.split(' '); !opener.empty() && opener[0] != '#')
        rows.push_back({opener, closer.trim()});
    return rows;
  }();
  return pairs;
}

/// The offset after the `>` of a marker whose name ends at `at`.
size_t endOfMarkerTag(const TagScanner &scanner, size_t at) {
  constexpr size_t longestAttributes = 128;
  StringRef rest = scanner.text().substr(at, longestAttributes);
  if (!rest.empty() && rest[0] != '>' && !isBlank(rest[0]))
    return npos;
  size_t size = rest.take_until([](char c) { return c == '<' || c == '>'; }).size();
  if (size == rest.size())
    return size == longestAttributes ? npos : scanner.notFound();
  return rest[size] == '>' && !endsWith(rest.take_front(size), "/") ? at + size + 1 : npos;
}

/// The offset after `marker`, if that stands at `at`.
size_t endOfMarker(const TagScanner &scanner, size_t at, StringRef marker) {
  bool isTag = marker.consume_back(">");
  StringRef written = scanner.text().substr(at, marker.size());
  if (!(marker[0] == '<' ? startsWithAnyCase(marker, written) : startsWith(marker, written)))
    return npos;
  if (written.size() < marker.size())
    return scanner.notFound();
  return isTag ? endOfMarkerTag(scanner, at + marker.size()) : at + marker.size();
}

} // namespace

Marker markerAt(const TagScanner &scanner, size_t at) {
  if (scanner.awaits(at + 1))
    return {.isUnsettled = true};
  StringRef text = scanner.text();
  char second = at + 1 < text.size() ? llvm::toLower(text[at + 1]) : '\0';
  Marker found;
  for (const MarkerPair &pair : markerPairs()) {
    for (bool closes : {false, true}) {
      StringRef marker = closes ? pair.closer : pair.opener;
      bool mayMatch =
          !marker.empty() && marker[0] == text[at] && llvm::toLower(marker[1]) == second;
      size_t end = mayMatch ? endOfMarker(scanner, at, marker) : npos;
      if (end == unsettled)
        return {.isUnsettled = true};
      if (end != npos && !found)
        found = {&pair, {at, end}, closes};
      found.isFrame |= end != npos && pair.closer.empty();
    }
  }
  return found;
}

size_t ReasoningScanner::blockEnd(const Marker &opener, bool startsLine) {
  if (!search) {
    auto last = lastClosers.find(opener.pair);
    bool nests = last == lastClosers.end();
    if (!nests && last->second < opener.range.end)
      return npos;
    search = Search{opener.pair, opener.range.end, startsLine, nests};
    code.restart(opener.range.end);
  }
  StringRef text = scanner.text();
  size_t end = npos;
  for (size_t &at = search->at; end == npos && (at = findBracket(text, at)) < text.size(); ++at) {
    end = readBracket();
    if (end == unsettled)
      return unsettled;
  }
  if (end == npos) {
    if (!scanner.isComplete())
      return unsettled;
    lastClosers[opener.pair] = search->lastCloser;
    end = std::min(search->doubtfulEnd, search->endInEnvelope);
  }
  search.reset();
  return end;
}

size_t ReasoningScanner::readBracket() {
  size_t at = search->at;
  bool mayBeOutside = !search->startsLine || search->doubtfulEnd != npos;
  if (mayBeOutside && scanner.text()[at] == '<')
    if (TagHead head = scanner.headAt(at); head.isUnsettled || head.tag == Tag::Dial)
      return head.isUnsettled ? unsettled : readEnvelopeTag(head);
  Marker marker = markerAt(scanner, at);
  if (marker.pair != search->pair)
    return marker.isUnsettled ? unsettled : npos;

  Cover cover = code.coverOf(at);
  size_t fenceEnd = cover == Cover::Fence ? code.fenceEnd() : npos;
  if (cover == Cover::Unsettled || fenceEnd == unsettled)
    return unsettled;
  if (cover == Cover::Span || fenceEnd != npos)
    return npos;
  Answer mentioned = isMentioned(scanner, marker.range);
  return mentioned == Answer::Unsettled ? unsettled : readMarker(marker, mentioned == Answer::Yes);
}

size_t ReasoningScanner::readEnvelopeTag(const TagHead &head) {
  search->inEnvelope = !head.closes;
  size_t end = std::exchange(search->endInEnvelope, npos);
  return head.closes ? npos : end;
}

size_t ReasoningScanner::readMarker(const Marker &marker, bool mentioned) {
  Search &block = *search;
  size_t end = marker.range.end;
  if (!marker.closes) {
    if (block.nests && !block.inEnvelope) {
      ++(mentioned ? block.doubtfulDepth : block.depth);
      block.hasInnerLineOpener |= startsLineOrFollowsTag(scanner.text(), marker.range.begin);
    }
    return npos;
  }
  if (block.inEnvelope) {
    block.endInEnvelope = std::min(block.endInEnvelope, end);
    return npos;
  }
  block.lastCloser = marker.range.begin;
  if (!block.nests)
    return end;
  // A closer that starts its line is not the other half of a mention.
  if (isLineEnd(scanner.text()[marker.range.begin - 1])) {
    block.doubtfulDepth = 0;
    block.doubtfulEnd = block.hasInnerLineOpener ? block.doubtfulEnd : end;
  }
  if (block.doubtfulDepth > 0) {
    --block.doubtfulDepth;
    if (block.depth == 1 && !mentioned)
      block.doubtfulEnd = end;
    return npos;
  }
  if (mentioned && block.depth == 1) {
    block.doubtfulEnd = std::min(block.doubtfulEnd, end);
    return npos;
  }
  return --block.depth == 0 ? end : npos;
}

} // namespace dialc
