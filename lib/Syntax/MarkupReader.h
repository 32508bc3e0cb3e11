// The tolerant reader: finds DIAL, or WUCE's XML spelling, in a reply as a model wrote it.
#pragma once

#include "Basic/Diagnostic.h"
#include "Syntax/ReadListener.h"

#include <memory>

namespace dialc {

/// Reads `window` of the source's text. Always gives a tree: it recovers from what it reports.
Tree readMarkup(StringRef source, Range window, Diagnostics &diagnostics,
                ReadListener *listener = nullptr);

class ProseReader;

/// The same reader, for a text that arrives in parts. It tells the listener only what no later text
/// can change, short of a restart, and reports nothing.
class GrowingMarkupReader {
public:
  explicit GrowingMarkupReader(ReadListener &listener);
  ~GrowingMarkupReader();

  /// `text` starts with the text so far, and ends in a whole character. The texts of earlier calls
  /// must stay valid, since the tree points into them.
  void read(StringRef text, bool complete);

private:
  ReadListener &listener;
  Diagnostics diagnostics;
  std::unique_ptr<ProseReader> pass;
};

} // namespace dialc
