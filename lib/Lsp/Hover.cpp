#include "Lsp/Hover.h"

#include "Analysis/Facts/Gates.h"
#include "Emit/Caption.h"
#include "IR/Outcomes.h"
#include "Lsp/HostFacts.h"
#include "Lsp/Symbols.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc::lsp {
namespace {

constexpr size_t longestCaption = 80;

/// A line for each of the first few.
std::string linesOf(StringRef opening, ArrayRef<std::string> items) {
  constexpr size_t mostLines = 12;
  std::string text;
  for (const std::string &item : items.take_front(mostLines))
    text += ("\n" + opening + " " + printable(item) + ".").str();
  if (items.size() > mostLines)
    text += "\n… and " + std::to_string(items.size() - mostLines) + " more.";
  return text;
}

std::vector<std::string> describeObservers(const Graph &graph, EventId event) {
  std::set<NodeId> nodes(graph.observersOf(event).begin(), graph.observersOf(event).end());
  for (const Alternative &alternative : graph.alternatives)
    if (alternative.event == event)
      nodes.insert(alternative.node);
  std::vector<std::string> observers;
  observers.reserve(nodes.size());
  for (NodeId node : nodes)
    observers.push_back(graph.describe(node) + (graph[node].observes.size() > 1
                                                    ? ", once its other names have fired too"
                                                    : ""));
  return observers;
}

std::string describeEvent(const Symbol &symbol) {
  const Graph &graph = symbol.envelope.graph;
  NodeId block = symbol.envelope.isWuce() ? NodeId() : graph[symbol.scope].block;
  std::string text =
      printable("event " + quote(symbol.name) + (block ? ", inside " + graph.describe(block) : ""));
  if (symbol.isExternal())
    text += "\nThe host fires it.";
  EventId event = symbol.event();
  if (!event)
    return text;
  std::vector<std::string> triggers;
  for (const Yield *yield : graph.producersOf(event))
    if (canFire(*yield))
      triggers.push_back(describeTrigger(graph, *yield));
  text += triggers.empty() && !symbol.isExternal() ? "\nNothing in this scope fires it."
                                                   : linesOf("Fires", triggers);
  std::vector<std::string> observers = describeObservers(graph, event);
  return text + (observers.empty() ? "\nNothing starts on it." : linesOf("Starts", observers));
}

/// A line for a block that cannot start without some answer; otherwise empty.
std::string needsLineOf(const Graph &graph, const Item &element) {
  if (element.tag == Tag::Execute)
    for (const auto &[block, needs] : describeNeeds(graph))
      if (graph[block].item == &element)
        return "\nNeeds " + printable(needs) + ".";
  return {};
}

std::string describeSymbol(const Settings &settings, const Symbol &symbol) {
  const Graph &graph = symbol.envelope.graph;
  if (symbol.kind == Symbol::Kind::Event)
    return describeEvent(symbol);
  if (symbol.kind == Symbol::Kind::Id) {
    std::string caption = captionOf(graph[symbol.node], longestCaption);
    return printable(graph.describe(symbol.node)) + (caption.empty() ? "" : "\n" + caption) +
           needsLineOf(graph, *graph[symbol.node].item);
  }
  ValueNames values(graph);
  std::vector<std::string> setters;
  for (NodeId node : values.settersOf(symbol.name))
    setters.push_back(graph.describe(node));
  std::string text = "context key " + printable(quote(symbol.name)) + linesOf("Set by", setters);
  if (!symbol.name.empty() && inputAt(settings, symbol.name) == symbol.name)
    text += "\nThe host supplies it.\n" +
            printableLines(settings.options.host->inputs->find(symbol.name)->second);
  return text;
}

/// The commands that the catalog has for a WUCE action.
std::string describeWuceAction(const Catalog &catalog, StringRef domain, StringRef type) {
  std::string text;
  for (const Catalog::Entry *entry : catalog.entriesFor(domain, type)) {
    text += entry->env + ": " + entry->start;
    for (const Catalog::Entry::Slot &slot : entry->slots)
      text += "{" + slot.key + "}" + slot.after;
    text += '\n';
  }
  return text;
}

std::string describeAttribute(const AttributeRule &rule) {
  std::string text =
      (rule.name + (rule.required ? " (required)\n" : "\n") + rule.documentation).str();
  if (rule.type && !rule.type->choices.empty())
    text += "\nValues: " + llvm::join(rule.type->choices, ", ") + ".";
  if (!rule.defaultValue.empty())
    text += "\nDefault: " + rule.defaultValue.str() + ".";
  return text;
}

/// What the host or the catalog says of the value; empty if neither says anything.
std::string describeValue(const Settings &settings, const Item &element,
                          const Attribute &attribute) {
  if (attribute.name == "actionType")
    return describeWuceAction(settings.catalog, element.value("actionDomain"), attribute.value);
  if (attribute.name == "action") {
    StringRef server = element.value("env").split(':').second;
    const HostAction *action = findAction(settings.options.host.get(), attribute.value, server);
    return action ? (action->name + argumentsText(*action) + "\n" + action->description).str() : "";
  }
  if (const HostDescription::Names *names = hostNamesFor(settings, attribute.name))
    if (auto found = names->find(attribute.value); found != names->end())
      return found->second;
  return {};
}

std::optional<Hover> hoverOnArguments(const Snapshot &snapshot, size_t offset) {
  std::optional<ArgumentCursor> cursor = argumentCursorAt(snapshot, offset);
  if (cursor && cursor->json.isKey)
    for (const Shape::Member &member : cursor->shape.members)
      if (member.name == snapshot.textOf(cursor->json.range))
        return Hover{cursor->json.range,
                     printableLines((member.name + (member.isRequired ? ": " : "?: ") +
                                     member.type + "\n" + member.description)
                                        .str())};
  return std::nullopt;
}

std::optional<Hover> hoverOnMarkup(const Snapshot &snapshot, const Envelope &envelope,
                                   const Item &element, size_t offset) {
  const ElementRule &rule = envelope.vocabulary()[element.tag];
  if (!rule.name.empty() && !element.implied)
    for (Range name : {element.nameRange(), endTagName(element, snapshot.text())})
      if (name.size() > 0 && touches(name, offset))
        return Hover{name, ("<" + rule.name + ">\n" + rule.documentation).str() +
                               needsLineOf(envelope.graph, element)};
  for (const Attribute &attribute : element.attributes()) {
    const AttributeRule *known = rule.find(attribute.name);
    if (known && touches(attribute.nameRange, offset))
      return Hover{attribute.nameRange, describeAttribute(*known)};
    if (known && touches(attribute.valueRange, offset))
      if (std::string text = describeValue(snapshot.settings, element, attribute); !text.empty())
        return Hover{attribute.valueRange, printableLines(text)};
  }
  return hoverOnArguments(snapshot, offset);
}

} // namespace

std::string describeTrigger(const Graph &graph, const Yield &yield) {
  return "when " + graph.describe(yield.node) + " " +
         (hasOneOutcome(graph[yield.node]) ? "is done" : describeCondition(graph, yield));
}

std::optional<Hover> hover(const Snapshot &snapshot, size_t offset) {
  if (std::optional<Symbol> symbol = symbolAt(snapshot, offset))
    return Hover{symbol->range, describeSymbol(snapshot.settings, *symbol)};
  std::optional<Envelope> envelope = snapshot.envelopeAt(offset);
  if (!envelope)
    return std::nullopt;
  SmallVector<const Item *, 4> elements = envelope->elementsAt(snapshot.text(), offset);
  if (elements.empty())
    return std::nullopt;
  return hoverOnMarkup(snapshot, *envelope, *elements.back(), offset);
}

} // namespace dialc::lsp
