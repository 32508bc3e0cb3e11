#include "Emit/Conversion.h"

#include "Emit/Markup.h"
#include "Frontend/ValidTurn.h"
#include "Wuce/FromDial.h"
#include "Wuce/ToDial.h"

namespace dialc {
namespace {

Expected<NodeId> chooseBlock(const CheckedGraph &checked, StringRef id, Diagnostics &diagnostics) {
  const Graph &graph = checked.graph;
  if (id.empty())
    return checked.wuceSteps.empty() ? soleBlock(graph, diagnostics) : NodeId(0);
  std::vector<std::string> ids;
  for (const Scope &scope : llvm::drop_begin(graph.scopes)) {
    if (graph.localId(scope.block) == id)
      return scope.block;
    if (ids.size() < 10)
      ids.push_back(quote(graph.localId(scope.block)));
  }
  return failure("there is no block " + quote(id) +
                 (ids.empty() ? "" : "; try " + listOf(ids, "or")));
}

/// The envelope as `fmt` would write it, but complete.
void writeDial(std::string &out, const Item &envelope, StringRef source, Diagnostics &diagnostics) {
  std::vector<Attribute> attributes = envelope.attributes().vec();
  for (const Attribute &required : {Attribute{"actor", "agent"}, Attribute{"version", "0.1"}})
    if (!envelope.find(required.name))
      attributes.insert(attributes.begin(), required);
  if (attributes.size() == envelope.attributeCount)
    return writeMarkup(out, envelope, source, {}, diagnostics);
  Tree complete(source, envelope.range, envelope.descendantCount + 1);
  size_t index = complete.openImplied(Tag::Dial, envelope.range.begin, attributes);
  complete.addCopies(envelope.children());
  complete.close(index, envelope.range.end);
  writeMarkup(out, complete[index], source, {}, diagnostics);
}

} // namespace

Expected<Converted> convert(Compilation &compilation, Target target, StringRef block,
                            const Settings &settings) {
  assert(ValidTurn::of(compilation) && compilation.graphs.size() == 1);
  const CheckedGraph &checked = compilation.graphs.front();
  const Graph &graph = checked.graph;
  StringRef source = compilation.source.text;
  Diagnostics &diagnostics = compilation.diagnostics;
  Converted converted;
  converted.text.reserve(source.size() * 2);

  if (target == Target::Dial) {
    converted.unmapped =
        reportUnmapped(*graph.envelope, checked.wuceSteps, settings.catalog, diagnostics);
    writeDial(converted.text, *graph.envelope, source, diagnostics);
  } else {
    Expected<NodeId> chosen = chooseBlock(checked, block, diagnostics);
    if (!chosen)
      return chosen.takeError();
    // WUCE keeps the field.
    llvm::erase_if(diagnostics,
                   [](const Diagnostic &d) { return d.code == Code::DroppedObservationDomain; });
    if (*chosen) {
      if (checked.wuceSteps.empty())
        reportDroppedFields(graph, *chosen, diagnostics);
      reportEitherNames(graph, *chosen, diagnostics);
      Tree tree = dialToWuce(*graph[*chosen].item, source, settings.catalog, diagnostics);
      const Item &flow = *tree.root().firstChild(Tag::Wuce);
      if (target == Target::XmlWuce)
        writeMarkup(converted.text, flow, source, {}, diagnostics);
      else
        appendPrinted(converted.text, [&](raw_ostream &out) { writeJsonWuce(out, flow); });
    }
  }
  converted.text += '\n';
  applySeverities(compilation, settings);
  return converted;
}

} // namespace dialc
