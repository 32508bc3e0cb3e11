#include "Lsp/Snapshot.h"

namespace dialc::lsp {
namespace {

bool isClosed(const Item &element, StringRef text) {
  return element.implied || endTagName(element, text).size() > 0 ||
         (element.descendantCount == 0 && text.take_front(element.range.end).take_back(2) == "/>");
}

/// An element with no end tag reaches over the blanks after it, where its author is typing.
bool holds(const Item &element, StringRef text, size_t offset) {
  Range range = element.range;
  return range.begin < offset && (offset < range.end || (!isClosed(element, text) &&
                                                         offset <= skipBlanks(text, range.end)));
}

} // namespace

Range endTagName(const Item &element, StringRef text) {
  StringRef source = text.slice(element.range.begin, element.range.end);
  if (!source.consume_back(">"))
    return {};
  source = source.rtrim();
  size_t end = element.range.begin + source.size();
  return source.consume_back_insensitive(element.text) && source.consume_back("</")
             ? Range(end - element.text.size(), end)
             : Range();
}

const Item &Envelope::elementOf(NodeId node) const {
  return isWuce() && graph.blockOf(node) ? *checked.wuceSteps[node.index - graph.allSteps().first]
                                         : *graph[node].item;
}

NodeId Envelope::nodeAt(StringRef text, size_t offset) const {
  NodeId found;
  for (NodeId node : graph.allNodes())
    if (holds(*graph[node].item, text, offset))
      found = node;
  return found;
}

SmallVector<const Item *, 4> Envelope::elementsAt(StringRef text, size_t offset) const {
  SmallVector<const Item *, 4> elements;
  for (const Item &item : ArrayRef<Item>(&written, written.descendants().end()))
    if (item.tag < Tag::Unknown && holds(item, text, offset))
      elements.push_back(&item);
  return elements;
}

std::optional<Envelope> Snapshot::envelopeAt(size_t offset) const {
  for (size_t index = envelopeCount(); index-- > 0;)
    if (const Item &item = *compilation.envelopes[index];
        touches(item.range, offset) || (item.tag != Tag::Document && holds(item, text(), offset)))
      return envelope(index);
  return std::nullopt;
}

Snapshot Snapshot::edited(ArrayRef<Edit> edits) const {
  Source source = compilation.source;
  source.hold(applyEdits(text(), edits));
  Input input = checkedInput(std::move(source), compilation.kind);
  input.externals = compilation.externals;
  return {std::move(input), settings};
}

} // namespace dialc::lsp
