#include "Analysis/Portability.h"

#include "Basic/Text.h"
#include "Syntax/TagScanner.h"

namespace dialc {
namespace {

/// Reports each envelope in `prose`, which dialc passes over and a plain search finds.
void reportDrafts(StringRef source, Range prose, Diagnostics &diagnostics) {
  TagScanner scanner(source.take_front(prose.end));
  for (size_t at = prose.begin; (at = scanner.findStartTag(Tag::Dial, at)) != npos; ++at)
    diagnostics
        .report(
            Code::NotPortable, scanner.headAt(at).nameRange(),
            "this envelope is a draft or an example, which DIAL's own parser takes for the turn")
        .withHelp("remove it, or write its '<' as &lt;");
}

bool hasSeveralOutcomes(const Graph &graph, NodeId node) {
  ArrayRef<Yield> yields = graph.yieldsOf(node);
  return graph[node].askType == AskType::Confirm || llvm::any_of(yields, [&](const Yield &yield) {
           return yield.when != yields.front().when;
         });
}

bool hasSeveralNames(StringRef observe) {
  return trimBlanks(observe).find_first_of(" ,|+") != npos;
}

} // namespace

void checkPortableMarkup(const Tree &tree, Diagnostics &diagnostics) {
  const Item &root = tree.root();
  size_t proseBegin = root.range.begin;
  bool sawEnvelope = false;
  for (const Item &child : root.children()) {
    if (!isElement(child.tag))
      continue;
    reportDrafts(tree.source, {std::exchange(proseBegin, child.range.end), child.range.begin},
                 diagnostics);
    if (child.tag == Tag::Dial && std::exchange(sawEnvelope, true))
      diagnostics
          .report(Code::NotPortable, child.nameRange(),
                  "this is not the first envelope, and DIAL's own parser reads only one")
          .withHelp("put all acts in one envelope");
  }
  reportDrafts(tree.source, {proseBegin, root.range.end}, diagnostics);

  for (const Item &item : root.descendants())
    if (item.tag == Tag::CData)
      diagnostics
          .report(Code::NotPortable, {item.range.begin, item.range.begin + cdataOpener.size()},
                  "DIAL's own parser does not know CDATA")
          .withHelp("write '&' as &amp; and '<' as &lt;, as 'dialc fmt' does");
}

void checkPortableEvents(const Graph &graph, Diagnostics &diagnostics) {
  std::vector<const Yield *> branches(graph.events.size());
  for (NodeId node : graph.allNodes())
    if (hasSeveralOutcomes(graph, node))
      for (const Yield &yield : graph.yieldsOf(node))
        branches[yield.event.index] = &yield;

  for (NodeId node : graph.allNodes()) {
    ArrayRef<Observe> observes = graph.observesOf(node);
    if (observes.empty())
      continue;
    const Attribute &written = *graph[node].item->find("observe");
    const Yield *branch = branches[observes.front().event.index];
    if (hasSeveralNames(written.value))
      diagnostics
          .report(Code::NotPortable, written.valueRange,
                  "DIAL's own router does not read several names in 'observe' as dialc does")
          .withNode(graph.fullId(node))
          .withHelp("observe one name");
    else if (branch && graph[node].isCommand())
      diagnostics
          .report(Code::NotPortable, written.valueRange,
                  graph.describe(node) + " waits for one outcome of " +
                      graph.describe(branch->node) +
                      ", but DIAL's own router fires all names on any outcome")
          .withNode(graph.fullId(node))
          .withHelp("end the turn before the command, and send that once the outcome is known");
  }
}

} // namespace dialc
