// One version of a document, compiled. Each feature is a function of a snapshot, works in byte
// offsets, and knows nothing of the protocol.
#pragma once

#include "Frontend/Compilation.h"
#include "Schema/Vocabulary.h"

namespace dialc::lsp {

/// Whether a cursor at the offset is in the range, or at either end of it.
inline bool touches(Range range, size_t offset) { return range.contains({offset, offset}); }

/// An envelope, as it is written and as it was lowered.
struct Envelope {
  const Item &written;
  const CheckedGraph &checked;
  const Graph &graph = checked.graph;

  bool isWuce() const { return written.tag == Tag::Wuce || !checked.wuceSteps.empty(); }
  const Vocabulary &vocabulary() const {
    return Vocabulary::of(isWuce() ? Language::Wuce : Language::Dial);
  }
  /// The node's element in the source, which in a flow is a WUCE step.
  const Item &elementOf(NodeId node) const;
  /// The innermost node that has the offset in it or is still open there, if any.
  NodeId nodeAt(StringRef text, size_t offset) const;
  /// The known elements that have the offset in them or are still open there, outermost first.
  SmallVector<const Item *, 4> elementsAt(StringRef text, size_t offset) const;
};

struct Snapshot {
  /// The settings must outlive the snapshot.
  Snapshot(Input input, const Settings &settings)
      : settings(settings), compilation(compile(std::move(input), settings)) {}

  StringRef text() const { return compilation.source.text; }
  StringRef textOf(Range range) const { return text().slice(range.begin, range.end); }

  size_t envelopeCount() const { return compilation.graphs.size(); }
  Envelope envelope(size_t index) const {
    return {*compilation.envelopes[index], compilation.graphs[index]};
  }
  std::optional<Envelope> envelopeAt(size_t offset) const;

  /// What the document would be after the edits, which are in order and do not overlap.
  Snapshot edited(ArrayRef<Edit> edits) const;

  const Settings &settings;
  Compilation compilation;
};

/// Empty if the element has no end tag.
Range endTagName(const Item &element, StringRef text);

} // namespace dialc::lsp
