// Finds the blocks in which a model thinks aloud. schema/reasoning-markers.txt lists their markers.
#pragma once

#include "Basic/Scan.h"
#include "Syntax/CodeSpans.h"

namespace dialc {

struct MarkerPair {
  StringRef opener;
  /// Empty for a frame.
  StringRef closer;
};

struct Marker {
  /// Null if there is no marker.
  const MarkerPair *pair = nullptr;
  Range range;
  bool closes = false;
  /// It may stand around the answer, and then ends no reasoning.
  bool isFrame = false;
  /// The text so far ends too soon to tell.
  bool isUnsettled = false;

  explicit operator bool() const { return pair != nullptr; }
};

/// What stands at a bracket. A marker that is both a closer and a frame is taken as the closer.
Marker markerAt(const TagScanner &scanner, size_t at);

constexpr auto firstByteOfTriangle = static_cast<int8_t>("◁"[0]);

/// The first offset from `from` at which a tag or a marker may start, or the size of the text.
inline size_t findBracket(StringRef text, size_t from) {
  return findByte(text, from, [](auto byte) {
    return byte == '<' || byte == '[' || byte == firstByteOfTriangle;
  });
}

class ReasoningScanner {
public:
  explicit ReasoningScanner(const TagScanner &scanner) : scanner(scanner), code(scanner) {}

  /// The offset after the opener's closer; npos if it has none. While this is unsettled, it must be
  /// asked again about the same opener. Unless the opener `startsLine`, a closer inside an envelope
  /// is that envelope's text.
  size_t blockEnd(const Marker &opener, bool startsLine);

private:
  struct Search {
    const MarkerPair *pair;
    size_t at;
    bool startsLine;
    bool nests;
    size_t depth = 1;
    /// Inner openers that a sentence may only have mentioned.
    size_t doubtfulDepth = 0;
    bool hasInnerLineOpener = false;
    /// Where the block ends if no surer closer follows.
    size_t doubtfulEnd = npos;
    bool inEnvelope = false;
    /// Where the block ends if that envelope is never closed.
    size_t endInEnvelope = npos;
    size_t lastCloser = 0;
  };

  // These three give the block's end, `unsettled`, or npos to search on.
  size_t readBracket();
  size_t readEnvelopeTag(const TagHead &head);
  size_t readMarker(const Marker &marker, bool mentioned);

  const TagScanner &scanner;
  CodeSpans code;
  std::optional<Search> search;
  /// For each pair whose search has run to the end of the text, where its last closer is. Later
  /// searches stop at their first closer, which keeps the cost linear.
  std::map<const MarkerPair *, size_t> lastClosers;
};

} // namespace dialc
