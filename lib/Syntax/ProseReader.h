// One pass over the prose of a reply: finds the elements in it, and passes over what is not live.
#pragma once

#include "Syntax/ElementReader.h"
#include "Syntax/Reasoning.h"

namespace dialc {

/// Which of the markup in fences is only an example. What stands outside any fence decides.
enum class Examples : uint8_t { None, FencedActs, AllFenced };

/// Where a pass begins, and what an earlier pass found out.
struct PassStart {
  size_t offset = 0;
  bool sawReasoning = false;
  Examples examples = Examples::None;
};

/// Like ElementReader, it stops before whatever the text so far does not settle.
class ProseReader {
public:
  /// The tree covers `window` of `source`. The scanner holds `source` up to the window's end.
  ProseReader(StringRef source, Range window, bool complete, PassStart start,
              Diagnostics &diagnostics, ReadListener *listener);
  ProseReader(const ProseReader &) = delete;
  ProseReader &operator=(const ProseReader &) = delete;

  void extend(StringRef longer, bool complete);
  /// Reads as far as it can. Gives the start of a new pass if this one turns out to be void.
  std::optional<PassStart> read();
  Tree finish();

private:
  struct Opener {
    Marker marker;
    bool startsLine;
    bool fenced;
  };

  bool readNext();
  bool readBracket();
  bool readTag(const TagHead &head, bool fenced);
  bool finishElement();
  bool readReasoning();
  bool readLoneCloser(const Marker &marker, bool fenced);
  bool readDeclaration();
  bool isElementTag(const TagHead &head) const;
  bool isCutTag(const TagHead &head) const;
  size_t draftEnd(const Item &element) const;
  bool swallowsUnfencedEnvelope(const Item &element);
  bool passOver();
  bool hideUpTo(size_t end);
  void tellProse(ReadListener::ProseEnd end) const;

  TagScanner scanner;
  StringRef text;
  Diagnostics &diagnostics;
  ReadListener *listener;
  Tree tree;
  CodeSpans code;
  ReasoningScanner reasoning;
  ElementReader elements;
  PassStart start;
  std::optional<PassStart> restart;
  size_t at;
  /// Where the prose that the listener has not had as final begins.
  size_t proseBegin;
  /// The index of the element that is being read.
  std::optional<size_t> element;
  bool elementIsFenced = false;
  /// The opener at `at`, while the search for its closer goes on.
  std::optional<Opener> opener;
  Examples examples;
  bool sawReasoning;
  bool sawElement = false;
  bool sawFencedTag = false;
  bool sawFencedAct = false;
  bool sawDoctype = false;
};

} // namespace dialc
