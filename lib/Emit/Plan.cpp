#include "Emit/Plan.h"

#include "Basic/Locator.h"
#include "IR/Activation.h"
#include "IR/Calls.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

namespace dialc {
namespace {

/// As written, and then the defaults. `responseType` is set for an ask, whose default it decides.
void writeAttributes(JsonWriter &json, const Item &item, StringRef responseType = {}) {
  const ElementRule &rule =
      Vocabulary::of(Language::Dial)[item.tag == Tag::Document ? Tag::Dial : item.tag];
  for (const Attribute &attribute : item.attributes())
    if (attribute.name != "id" && attribute.name != "observe" && attribute.name != "yield" &&
        rule.find(attribute.name))
      json.key(attribute.name).string(attribute.value);
  for (const AttributeRule &known : rule.attributes)
    if (!known.defaultValue.empty() && !item.find(known.name))
      json.key(known.name).string(responseType.empty() ? known.defaultValue : responseType);
}

/// An array with an object for each child of one kind, if there are any.
template <size_t Size>
void writeChildren(JsonWriter &json, const char (&key)[Size], const Item &item, Tag tag,
                   function_ref<void(const Item &)> writeMembers) {
  if (item.firstChild(tag))
    json.key(key).array([&] {
      for (const Item &child : item.children())
        if (child.tag == tag)
          json.object([&] { writeMembers(child); });
    });
}

void writeText(JsonWriter &json, const Item &item) {
  std::string buffer;
  json.key("text").string(textValue(item, buffer));
}

void writePayloads(JsonWriter &json, const Item &item) {
  bool declared = holdsJson(item);
  if (!declared && !item.firstChild(Tag::Payload))
    return;
  json.key("payloads").array([&] {
    if (declared)
      json.object([&] {
        json.key("type").string("application/json");
        json.key("value").raw(textAsJson(item));
      });
    for (const Item &payload : item.children())
      if (payload.tag == Tag::Payload)
        json.object([&] {
          writeAttributes(json, payload);
          json.key("value").raw(payloadAsJson(payload));
        });
  });
}

class PlanWriter {
public:
  PlanWriter(const Graph &graph, LineFinder lineOf, Lines lines)
      : graph(graph), lines(lines), lineNumbers(graph.nodes.size()), stages(stagesOf(graph)) {
    for (NodeId node : graph.allNodes())
      ids.push_back(graph.fullId(node));
    // Lines are asked for in the order of the file, so that it is read once.
    for (NodeId act : graph.outer().nodes) {
      lineNumbers[act] = lineOf(graph[act].item->range.begin);
      for (NodeId step : graph.stepsOf(act))
        lineNumbers[step] = lineOf(graph[step].item->range.begin);
    }
  }

  void writeEnvelope(JsonWriter &json) const {
    line(json, 0).object([&] {
      json.key("attributes").object([&] { writeAttributes(json, *graph.envelope); });
      writeScope(json, graph.outer(), 2);
    });
  }

  void writeLoneAct(JsonWriter &json, uint32_t stage) {
    isAlone = true;
    stages[NodeId(0)] = stage;
    json.object([&] { writeNode(json, NodeId(0)); });
  }

private:
  JsonWriter &line(JsonWriter &json, unsigned indentation) const {
    return lines == Lines::One ? json : json.newLine(indentation);
  }

  void writeScope(JsonWriter &json, const Scope &scope, unsigned indentation) const {
    json.key("nodes").array([&] {
      for (NodeId node : scope.nodes)
        line(json, indentation).object([&] { writeNode(json, node); });
    });
    json.key("events").array([&] {
      for (EventId event : scope.events)
        line(json, indentation).object([&] { writeEvent(json, event); });
    });
  }

  void writeNode(JsonWriter &json, NodeId id) const {
    const Node &node = graph[id];
    const Item &item = *node.item;
    json.key("id").string(ids[id]);
    json.key("kind").string(kindName(node.kind));
    json.key("line").number(lineNumbers[id]);
    json.key("stage").number(stages[id]);
    writeNodeContent(json, node);
    if (std::optional<Call> call = callOf(graph, id);
        call && (call->holder || !isAlone || node.kind == Tag::Step))
      json.key("arguments").raw(argumentsOf(*call));
    if (declaresArguments(graph, id))
      json.key("argumentsOf").string(ids[NodeId(id.index - 1)]);
    if (node.failsWithoutRows)
      json.key("failsWithoutRows").boolean(true);
    json.key("observe").array([&] {
      for (const Observe &observe : graph.observesOf(id))
        json.string(graph[observe.event].name);
    });
    json.key("outcomes").object([&] {
      for (const Outcome &outcome : outcomesOf(graph, id))
        json.key(nameOf(graph, outcome)).array([&] {
          forEachFired(graph, id, outcome,
                       [&](const Yield &yield) { json.string(graph[yield.event].name); });
        });
    });
    writeChildren(json, "options", item, Tag::Option, [&](const Item &option) {
      json.key("value").string(option.value("value"));
      writeText(json, option);
      json.key("default").boolean(option.flag("default"));
      json.key("disabled").boolean(option.flag("disabled"));
    });
    writeChildren(json, "context", item, Tag::Context, [&](const Item &context) {
      writeText(json, context);
      writePayloads(json, context);
    });
    writeChildren(json, "yields", item, Tag::Yield, [&](const Item &description) {
      writeAttributes(json, description);
      writeText(json, description);
    });
    if (node.steps)
      writeScope(json, graph[node.steps], 4);
  }

  void writeEvent(JsonWriter &json, EventId event) const {
    json.key("name").string(graph[event].name);
    json.key("from").array([&] {
      NodeId previous;
      for (const Yield *yield : graph.producersOf(event))
        if (canFire(*yield) && std::exchange(previous, yield->node) != yield->node)
          json.string(ids[yield->node]);
    });
    json.key("to").array([&] {
      for (NodeId observer : graph.observersOf(event))
        json.string(ids[observer]);
    });
    if (graph[event].firedAtStart())
      json.key("external").boolean(true);
  }

  const Graph &graph;
  Lines lines;
  bool isAlone = false;
  Table<Node, uint32_t> lineNumbers;
  Table<Node, uint32_t> stages;
  Table<Node, std::string> ids;
};

} // namespace

void writeNodeAttributes(JsonWriter &json, const Node &node) {
  json.key("attributes").object([&] { writeAttributes(json, *node.item, nameOf(node.askType)); });
}

void writeNodeContent(JsonWriter &json, const Node &node) {
  writeNodeAttributes(json, node);
  if (node.kind != Tag::Execute)
    writeText(json, *node.item);
  writePayloads(json, *node.item);
}

void writeLoneAct(JsonWriter &json, const Graph &graph, uint32_t stage, LineFinder lineOf) {
  PlanWriter(graph, lineOf, Lines::One).writeLoneAct(json, stage);
}

void writePlan(JsonWriter &json, const ValidTurn &turn, Lines lines) {
  Locator locator(turn.source().text);
  auto lineOf = [&](size_t offset) { return locator.lineOf(offset); };
  json.object([&] {
    json.key("format").string("dialc-plan");
    json.key("version").number(1);
    json.key("envelopes").array([&] {
      for (const CheckedGraph &checked : turn.graphs())
        PlanWriter(checked.graph, lineOf, lines).writeEnvelope(json);
    });
  });
}

} // namespace dialc
