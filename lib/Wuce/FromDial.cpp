#include "Wuce/FromDial.h"

#include "IR/NameList.h"
#include "IR/Payload.h"
#include "Schema/Vocabulary.h"
#include "Syntax/TextValue.h"
#include "Wuce/Carrying.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

SmallVector<StringRef> namesIn(StringRef list) {
  SmallVector<StringRef> names;
  for (const ListedName &name : splitNames(list))
    names.push_back(name.text);
  return names;
}

/// WUCE parts names with blanks alone.
std::string withPlainSeparators(StringRef list) {
  return list.find_first_of(",+|") == npos ? trimBlanks(list).str()
                                           : llvm::join(namesIn(list), " ");
}

/// The fields in a `wuce:` comment; none if it is any other comment.
JsonValue carriedBy(const Item &comment) {
  StringRef text = trimBlanks(comment.text);
  JsonValue fields;
  if (!text.consume_front(commentPrefix.trim()) || readJson(text, 1, fields))
    return {};
  return fields;
}

/// One step on its way. The comment before it counts only where it agrees with the step.
class StepConverter {
public:
  StepConverter(const Item &step, const Item &block, const JsonValue &carried,
                const Catalog &catalog)
      : step(step), block(block), carried(carried), catalog(catalog) {}

  std::optional<Action> action() const {
    Command command{valueOrDefault(step, "env").str(), textValue(step)};
    command.literalBraces = findEscapedBraces(step, command.text);
    if (!step.value("action").empty() || step.firstChild(Tag::Payload))
      return unmappedAction(command);
    const JsonValue *meta = carried.find("actionMeta");
    Action original{carried.stringAt("actionDomain").str(), carried.stringAt("actionType").str(),
                    meta ? meta->written.str() : ""};
    return !original.type.empty() && catalog.commandFor(original) == command
               ? original
               : catalog.actionFor(command);
  }

  /// `stepDescription` and `stepMsg`.
  std::pair<StringRef, StringRef> descriptions() const {
    StringRef label = step.value("label");
    StringRef description = carried.stringAt("stepDescription");
    StringRef message = carried.stringAt("stepMsg");
    if (label.empty())
      return {};
    StringRef &source = description.empty() && !message.empty() ? message : description;
    if (fitForXml(source) != label)
      source = label;
    return {description, message};
  }

  /// With the outside triggers that went to the block, if the rest is unchanged.
  StringRef observe() const {
    StringRef original = carried.stringAt("observe");
    if (original.empty())
      return step.value("observe");
    SmallVector<StringRef> names = namesIn(original);
    SmallVector<StringRef> triggers = namesIn(block.value("observe"));
    llvm::erase_if(names, [&](StringRef name) { return llvm::is_contained(triggers, name); });
    return names == namesIn(step.value("observe")) ? original : step.value("observe");
  }

private:
  std::optional<Action> unmappedAction(const Command &command) const {
    StringRef domain = command.env;
    if (!domain.consume_front(unmappedPrefix) || domain.empty() || !command.text.empty() ||
        step.value("action").empty())
      return std::nullopt;
    Action action{domain.str(), step.value("action").str()};
    for (const Item &payload : step.children()) {
      if (payload.tag != Tag::Payload)
        continue;
      std::string text = textValue(payload);
      if (!action.meta.empty() || !isJsonPayload(payload) || payload.find("schema") ||
          !startsWith(text, "{") || StringRef(payloadAsJson(payload)).contains("{{"))
        return std::nullopt;
      action.meta = compactJson(text);
    }
    return action;
  }

  const Item &step;
  const Item &block;
  const JsonValue &carried;
  const Catalog &catalog;
};

void addStep(Tree &tree, const Item &step, const StepConverter &converter, const Action &action,
             const JsonValue &carried) {
  SmallVector<Attribute, 9> fields;
  auto add = [&](StringRef name, StringRef value) {
    if (!value.empty())
      fields.push_back({name, tree.keep(value), step.nameRange(), step.nameRange()});
  };
  auto [description, message] = converter.descriptions();
  add("stepName", step.value("id"));
  add("stepDescription", description);
  add("stepMsg", message);
  add("actionDomain", action.domain);
  add("observationDomain", step.find("observationDomain") ? step.value("observationDomain")
                                                          : carried.stringAt("observationDomain"));
  add("observe", withPlainSeparators(converter.observe()));
  add("actionType", action.type);
  add("actionMeta", jsonForXml(action.meta));
  add("yield", withPlainSeparators(step.value("yield")));
  tree.close(tree.openImplied(Tag::WuceStep, step.range.begin, fields), step.range.end);
}

} // namespace

NodeId soleBlock(const Graph &graph, Diagnostics &diagnostics) {
  NodeId first = graph.scopes.size() > 1 ? graph[ScopeId(1)].block : NodeId();
  std::string help =
      first ? "to take one block on purpose, pass --block " + quote(graph.localId(first))
            : "WUCE holds only steps, so keep this turn as DIAL";
  size_t before = diagnostics.size();
  auto report = [&](NodeId act, Range range, const Twine &message) {
    diagnostics.report(Code::NotRepresentable, range, message)
        .withNode(graph.fullId(act))
        .withHelp(help);
  };
  for (NodeId act : graph.outer().nodes) {
    if (act != first)
      report(act, graph.place(act),
             "WUCE has no place for " + graph.describe(act) +
                 (graph[act].kind == Tag::Execute ? ": a flow is one block" : ""));
    else if (!graph[act].observes.empty())
      report(act, graph.observesOf(act).front().range,
             "WUCE cannot make " + graph.describe(act) + " wait, so its steps would run at once");
  }
  if (graph.nodes.empty())
    diagnostics
        .report(Code::NotRepresentable, graph.envelope->nameRange(), "the envelope has no block")
        .withHelp(help);
  return diagnostics.size() == before ? first : NodeId();
}

void reportDroppedFields(const Graph &graph, NodeId block, Diagnostics &diagnostics) {
  auto report = [&](Range range, const Twine &what, StringRef help) {
    diagnostics.report(Code::DroppedField, range, "WUCE has no place for the block's " + what)
        .withNode(graph.fullId(block))
        .withHelp(help);
  };
  const Item &item = *graph[block].item;
  for (const Attribute &attribute : item.attributes())
    if (attribute.name != "id" && !isAllBlank(attribute.value))
      report(attribute.nameRange, quote(attribute.name),
             attribute.name == "observe" ? "whatever starts the flow must now wait for these names"
                                         : "it is left out; the steps are unchanged");
  if (const Item *description = item.firstChild(Tag::Yield))
    report(description->nameRange(), "<dial-yield>", "it is left out; the steps are unchanged");
}

void reportEitherNames(const Graph &graph, NodeId block, Diagnostics &diagnostics) {
  for (NodeId step : graph.stepsOf(block))
    for (const Observe &observe : graph.observesOf(step))
      if (graph[observe.event].isEither)
        diagnostics
            .report(Code::NotRepresentable, observe.range,
                    "WUCE cannot wait for either of two names")
            .withNode(graph.fullId(step))
            .withHelp("let the steps that yield these names all yield one, and observe that");
}

Tree dialToWuce(const Item &block, StringRef source, const Catalog &catalog,
                Diagnostics &diagnostics) {
  Tree tree(source, block.range, block.descendantCount);
  tree.language = Language::Wuce;
  size_t flow = tree.openImplied(Tag::Wuce, block.range.begin, {});
  JsonValue carried;
  for (const Item &child : block.children()) {
    if (child.tag == Tag::Comment)
      if (JsonValue fields = carriedBy(child); fields.isObject())
        carried = std::move(fields);
    if (child.tag != Tag::Step)
      continue;
    StepConverter converter(child, block, carried, catalog);
    if (std::optional<Action> action = converter.action())
      addStep(tree, child, converter, *action, carried);
    else
      diagnostics
          .report(Code::NotRepresentable, child.nameRange(),
                  "WUCE has no place for this step's action or payload")
          .withHelp(
              R"(give the step only a command; or env="wuce:DOMAIN", an action, and one JSON object with no reference as payload)");
    carried = {};
  }
  tree.close(flow, block.range.end);
  tree.close(Tree::rootIndex, block.range.end);
  return tree;
}

void writeJsonWuce(raw_ostream &out, const Item &flow) {
  out << '[';
  StringRef separator = "\n  {";
  for (const Item &step : flow.children()) {
    for (const Attribute &field : step.attributes()) {
      out << std::exchange(separator, ",") << "\n    \"" << field.name << "\": ";
      SmallVector<StringRef> names;
      if (field.name == "yield" || field.name == "observe")
        names = namesIn(field.value);
      if (field.name == "actionMeta")
        out << field.value;
      else if (field.name == "yield" || names.size() > 1)
        JsonWriter(out).strings(names);
      else
        writeJsonString(out, field.value);
    }
    out << "\n  }";
    separator = ",\n  {";
  }
  out << "\n]";
}

} // namespace dialc
