#include "Lsp/Outline.h"

#include "Emit/Caption.h"

namespace dialc::lsp {
namespace {

constexpr size_t longestOutlineCaption = 60;

void addScope(std::vector<OutlineEntry> &entries, const Graph &graph, const Scope &scope) {
  for (NodeId id : scope.nodes) {
    const Node &node = graph[id];
    std::string caption = captionOf(node, longestOutlineCaption);
    OutlineEntry &entry = entries.emplace_back(OutlineEntry{
        .tag = node.kind,
        .name = isAllBlank(node.id())
                    ? kindName(node.kind).str() + "#" + std::to_string(node.ordinal)
                    : printable(node.id()),
        .detail = printable(roleOf(node)) + (caption.empty() ? "" : ": " + caption),
        .range = node.item->range,
        .selection = node.idAttribute ? node.idAttribute->valueRange : node.item->nameRange()});
    if (node.steps)
      addScope(entry.children, graph, graph[node.steps]);
    for (OptionId option : node.options)
      if (const Item &item = *graph[option].item; !isAllBlank(graph[option].value))
        entry.children.push_back({Tag::Option, printable(graph[option].value), "option", item.range,
                                  item.find("value")->valueRange});
  }
}

} // namespace

std::vector<OutlineEntry> outline(const Snapshot &snapshot) {
  std::vector<OutlineEntry> entries;
  for (size_t index = 0; index < snapshot.envelopeCount(); ++index) {
    Envelope envelope = snapshot.envelope(index);
    const Graph &graph = envelope.graph;
    addScope(entries, graph, envelope.isWuce() ? graph.scopes.back() : graph.outer());
  }
  return entries;
}

} // namespace dialc::lsp
