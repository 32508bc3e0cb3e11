#include "Review/Meaning.h"

#include "Analysis/Facts/Gates.h"
#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "IR/Activation.h"
#include "IR/Calls.h"
#include "IR/Consent.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Session/Values.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace dialc {
namespace {

using Fields = decltype(NodeMeaning::fields);

/// Empty for a flag that is off, as for any attribute with no value.
std::string attributeOf(const Item &element, const AttributeRule &rule) {
  if (rule.type && rule.type->base == ValueType::Base::Boolean)
    return (element.find(rule.name) ? element.flag(rule.name) : rule.defaultValue == "true")
               ? "true"
               : "";
  return valueOrDefault(element, rule.name).str();
}

ArrayRef<AttributeRule> rulesOf(const Item &element) {
  return Vocabulary::of(Language::Dial)[element.tag].attributes;
}

/// A brace that opens no reference stays `&#123;`, and no other text can come out like that.
std::string proseOf(const Item &element) {
  std::string text = textValue(element);
  auto escaped = [](StringRef piece) {
    return replaceAll(replaceAll(piece, "&amp;", "&amp;amp;"), "&#123;", "&amp;#123;");
  };
  std::string marked;
  size_t done = 0;
  for (size_t at : findEscapedBraces(element, text))
    if (StringRef(text).slice(at == 0 ? 0 : at - 1, at + 2).contains("{{"))
      marked += escaped(StringRef(text).slice(std::exchange(done, at + 1), at)) + "&#123;";
  return marked + escaped(StringRef(text).substr(done));
}

/// JSON loses its layout. A reference without quotes brings its value's own type, so it stays bare.
std::string jsonOf(const Item &element) {
  std::string text = textValue(element);
  if (!checkJson(text))
    return textAsJson(element);
  std::string quoted = quoteReferences(text, "\"\\u0000{{", "}}\\u0000\"");
  if (checkJson(quoted) || !findEscapedBraces(element, text).empty())
    return proseOf(element);
  return replaceAll(replaceAll(compactJson(quoted), "\"\\u0000{{", "{{"), "}}\\u0000\"", "}}");
}

/// An option, a payload or the like, as its attributes and its content.
std::string partOf(const Item &part, const Item *holder) {
  std::vector<std::string> pieces;
  for (const AttributeRule &rule : rulesOf(part))
    if (std::string value = attributeOf(part, rule);
        value != rule.defaultValue && !value.empty() && rule.name != "name")
      pieces.push_back(rule.name.str() + "=" + jsonString(value));
  std::string text = &part == holder ? "" : (holdsJson(part) ? jsonOf(part) : proseOf(part));
  if (!text.empty())
    pieces.push_back((pieces.empty() && holdsJson(part) ? "" : "| ") +
                     replaceAll(text, "\n", "\n  "));
  for (const Item &child : part.children())
    if (child.tag == Tag::Payload)
      pieces.push_back("\n with " + partOf(child, holder));
  return pieces.empty() && &part != holder ? "|" : llvm::join(pieces, " ");
}

void addAttributes(const Node &node, Fields &fields) {
  for (const AttributeRule &rule : rulesOf(*node.item))
    if (rule.name != "id" && rule.name != "observe" && rule.name != "yield")
      if (std::string value = attributeOf(*node.item, rule); !value.empty())
        fields[rule.name.str()] = std::move(value);
  if (node.kind == Tag::Ask)
    fields["response-type"] = nameOf(node.askType);
  if (node.hasTimeout)
    fields["timeout"] = formatDouble(node.timeout);
  fields.erase("until");
  if (node.until > 1)
    fields["until"] = "runs >= " + std::to_string(node.until);
  if (node.failsWithoutRows)
    fields["no rows"] = "is a failure";
}

/// The arguments of a call count as the caller's, wherever they are written.
void addContent(const Graph &graph, NodeId node, Fields &fields) {
  const Item &item = *graph[node].item;
  bool isHolder = declaresArguments(graph, node);
  std::optional<Call> call = callOf(graph, isHolder ? NodeId(node.index - 1) : node);
  const Item *holder = call ? call->holder : nullptr;
  auto add = [&](StringRef field, const std::string &line) {
    if (!line.empty()) {
      std::string &lines = fields[field.str()];
      lines += (lines.empty() ? "" : "\n") + line;
    }
  };
  if (holder && !isHolder)
    add("arguments", jsonOf(*holder));
  if (&item != holder && !graph[node].steps)
    add(textField, holdsJson(item) ? jsonOf(item) : proseOf(item));
  for (const Item &child : item.children())
    if (isElement(child.tag) && child.tag != Tag::Step)
      add(kindName(child.tag), partOf(child, holder));
}

/// An id that comes or goes can change what a reference names, with no change to its text.
void addValues(const Graph &graph, NodeId node, ValueNames &names, Fields &fields) {
  std::set<std::string> lines;
  forEachText(graph[node], [&](const Item &element, StringRef text) {
    for (const ValueReference &reference : names.referencesIn(node, element, text)) {
      std::string origin = reference.kind == ValueReference::Kind::Key ? "a key" : "the host";
      if (reference.node)
        origin = (graph.blockOf(node) && graph.blockOf(reference.node) == graph.blockOf(node)
                      ? "its block's "
                      : "the ") +
                 kindName(graph[reference.node].kind).str();
      lines.insert("{{" + reference.path.str() + "}} from " + origin);
    }
  });
  if (!lines.empty())
    fields[valuesField.str()] = llvm::join(lines, "\n");
}

/// An approval name of a choice is consent to what follows, as its other shared names are not.
Origin originOf(const Graph &graph, const Yield &yield) {
  bool isApproval =
      graph[yield.node].askType == AskType::Choice && !yield.when.option && isConsent(graph, yield);
  return {yield.node, isApproval ? "approved" : nameOf(graph, yield.node, yield.when)};
}

/// Trigger N is event N.
Table<Trigger> triggersOf(const Graph &graph) {
  Table<Trigger> triggers(graph.events.size());
  auto originsOf = [&](EventId event) -> auto & {
    return triggers[TriggerId(event.index)].origins;
  };
  for (const Yield &yield : graph.yields)
    if (canFire(yield))
      originsOf(yield.event).push_back(originOf(graph, yield));
  for (EventId event : graph.allEvents())
    if (graph[event].external && !graph[event].isEither)
      originsOf(event).push_back({{}, graph[event].name.str()});
  for (const Alternative &alternative : graph.alternatives)
    if (graph[alternative.event].external)
      originsOf(alternative.either).push_back({{}, graph[alternative.event].name.str()});
  for (auto &[origins] : triggers) {
    llvm::sort(origins);
    origins.erase(std::unique(origins.begin(), origins.end()), origins.end());
  }
  return triggers;
}

/// A fallback starts from the failure, and fires each name of the success, observed or not.
SmallVector<TriggerId, 2> recoveryOf(const Graph &graph, NodeId node,
                                     const Table<Event, uint8_t> &leadsOn) {
  SmallVector<TriggerId, 2> recovery;
  bool hasFallback = false;
  for (const Yield &yield : graph.yieldsOf(node)) {
    ArrayRef<const Yield *> producers = graph.producersOf(yield.event);
    if (yield.when.side != Side::Positive)
      hasFallback |= leadsOn[yield.event] != 0;
    else if (producers.front()->node == producers.back()->node)
      return {};
    else if (!yield.implicit)
      recovery.emplace_back(yield.event.index);
  }
  return hasFallback ? recovery : SmallVector<TriggerId, 2>();
}

} // namespace

Meaning::Meaning(const Graph &graph)
    : graph(graph), nodes(graph.nodes.size()), triggers(triggersOf(graph)) {
  Table<Event, uint8_t> leadsOn(graph.events.size());
  for (NodeId node : graph.allNodes())
    for (const Observe &observe : graph.observesOf(node))
      leadsOn[observe.event] |= graph[node].yields.empty() ? 0 : 1;
  Table<Node, uint32_t> stages = stagesOf(graph);
  ValueNames names(graph);
  std::map<std::pair<StringRef, std::string>, NodeId> lastDeclares;
  for (NodeId id : graph.allNodes()) {
    NodeMeaning &node = nodes[id];
    node.stage = stages[id];
    addAttributes(graph[id], node.fields);
    addContent(graph, id, node.fields);
    addValues(graph, id, names, node.fields);
    for (const Observe &observe : graph.observesOf(id))
      node.condition.emplace_back(observe.event.index);
    if (graph[id].isCommand() || graph[id].isProposal)
      node.recovery = recoveryOf(graph, id, leadsOn);

    if (!declaresArguments(graph, id)) {
      // Declares that start together set their key in the order of the file.
      if (graph[id].kind == Tag::Declare)
        if (NodeId last =
                std::exchange(lastDeclares[{graph[id].contextKey(), describe(node.condition)}], id))
          nodes[last].fields["overridden"] = "by a later declare of its key";
    } else if (NodeId proposal(id.index - 1); node.condition.empty()) {
      node.stage = stages[proposal] + 1;
      node.condition.push_back(triggers.nextId());
      triggers.push_back({{{proposal, "offered"}}});
    }
  }
}

std::string Meaning::describe(ArrayRef<TriggerId> all) const {
  constexpr size_t mostOrigins = 20;
  std::set<std::string> clauses;
  for (TriggerId trigger : all) {
    ArrayRef<Origin> origins = triggers[trigger].origins;
    std::vector<std::string> names;
    for (const Origin &origin : origins.take_front(mostOrigins))
      names.push_back((origin.node ? graph.fullId(origin.node) + "=" : "") + origin.name);
    if (origins.size() > mostOrigins)
      names.push_back("(" + std::to_string(origins.size() - mostOrigins) + " more)");
    clauses.insert(llvm::join(names, "|"));
  }
  return llvm::join(clauses, " ");
}

} // namespace dialc
