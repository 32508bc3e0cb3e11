#include "Wuce/ToDial.h"

#include "Wuce/Carrying.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool isStep(const Item &item) { return item.tag == Tag::WuceStep || item.tag == Tag::Step; }

bool isExternal(StringRef name, const Options &options) {
  return llvm::is_contained(options.externals, name);
}

/// The block's `observe`: the host's events, which cannot reach a step.
SmallVector<Attribute, 1> triggersOf(const Item &flow, const Options &options, Tree &tree) {
  llvm::SetVector<StringRef> names;
  Attribute observe{"observe"};
  for (const Item *step : options.externals.empty() ? std::vector<const Item *>() : stepsOf(flow))
    forEachWord(step->value("observe"), [&](StringRef name) {
      if (isExternal(name, options) && names.insert(name) && names.size() == 1)
        observe = *step->find("observe");
    });
  observe.value = tree.keep(llvm::join(names, " "));
  return SmallVector<Attribute, 1>(names.empty() ? 0 : 1, observe);
}

/// Adds the steps of a flow to a DIAL tree.
class Translator {
public:
  Translator(const Catalog &catalog, const Options &options, bool forWriting, Tree &tree,
             Diagnostics &diagnostics)
      : catalog(catalog), options(options), forWriting(forWriting), tree(tree),
        diagnostics(diagnostics) {}

  void translate(const Item &flow) {
    for (const Item &child : flow.children()) {
      if (isStep(child))
        addStep(child);
      else if (child.tag == Tag::Comment && forWriting)
        tree.addLeaf(Tag::Comment, child.text, child.range);
    }
  }

private:
  StringRef withoutTriggers(StringRef list) {
    if (options.externals.empty())
      return list;
    SmallVector<StringRef> kept;
    bool changed = false;
    forEachWord(list, [&](StringRef name) {
      changed |= isExternal(name, options);
      if (!isExternal(name, options))
        kept.push_back(name);
    });
    return changed ? tree.keep(llvm::join(kept, " ")) : list;
  }

  JsonValue metaOf(const Item &step) {
    JsonValue meta;
    const Attribute *written = step.find("actionMeta");
    if (!written || isAllBlank(written->value))
      return meta;
    std::optional<JsonFault> fault = readJson(written->value, 2, meta);
    if (!fault && (meta.isObject() || meta.isNull()))
      return meta;
    Range range = written->valueRange;
    if (fault && written->value.size() == range.size())
      range = {range.begin + fault->offset,
               range.begin + fault->offset + characterAt(written->value, fault->offset).size()};
    diagnostics
        .report(fault && fault->kind == JsonFault::Kind::TooDeep ? Code::Limit : Code::InvalidValue,
                range, "'actionMeta' is not a JSON object" + (fault ? ": " + fault->message : ""))
        .withHelp(fault ? fault->help : R"(write it as {"key": "value"}, not inside a string)");
    return {};
  }

  void addStep(const Item &step) {
    JsonValue meta = metaOf(step);
    std::optional<Command> command =
        catalog.commandFor(step.value("actionDomain"), step.value("actionType"), meta);

    SmallVector<Attribute, 6> attributes;
    auto add = [&](StringRef name, const Attribute *from, auto valueFor) {
      if (StringRef value = from ? StringRef(valueFor(from->value)) : StringRef(); !value.empty())
        attributes.push_back({name, value, from->nameRange, from->valueRange});
    };
    const Attribute *type = step.find("actionType");
    const Attribute *description = step.find("stepDescription");
    add("id", step.find("stepName"), std::identity());
    add("label", description && !description->value.empty() ? description : step.find("stepMsg"),
        [&](StringRef label) {
          return findNonXml(label) == npos ? label : tree.keep(fitForXml(label));
        });
    add("env", step.find("actionDomain"), [&](StringRef domain) {
      return command ? tree.keep(command->env) : tree.keep((unmappedPrefix + domain).str());
    });
    add("action", command ? nullptr : type, std::identity());
    add("observe", step.find("observe"), [&](StringRef list) { return withoutTriggers(list); });
    add("yield", step.find("yield"), std::identity());

    if (std::string comment = forWriting ? commentFor(step, meta, command) : ""; !comment.empty())
      tree.addLeaf(Tag::Comment, tree.keep(comment), {step.range.begin, step.range.begin});
    size_t index = tree.openImplied(Tag::Step, step.range.begin, attributes);
    const Attribute *written = step.find("actionMeta");
    Range content = written ? written->valueRange : step.range;
    if (command) {
      addText(command->text, command->literalBraces, content);
    } else if (meta.isObject()) {
      size_t payload = tree.openImplied(Tag::Payload, content.begin, {});
      std::string json = jsonForXml(compactJson(meta.written));
      addText(json, findBracesToEscape(json), content);
      tree.close(payload, content.end);
    }
    tree.close(index, step.range.end);
    tree[index].boundsGuessed = step.boundsGuessed || !type || type->value.empty();
  }

  void addText(StringRef text, ArrayRef<size_t> literalBraces, Range range) {
    text = tree.keep(text);
    size_t done = 0;
    for (size_t brace : literalBraces) {
      tree.addLeaf(Tag::Value, text.slice(std::exchange(done, brace + 1), brace), range);
      tree.addLeaf(Tag::Text, "&#123;", range);
    }
    tree.addLeaf(Tag::Value, text.substr(done), range);
  }

  /// Whether the way back would arrive at this very action without help.
  bool comesBack(const Item &step, const JsonValue &meta, const Command &command) const {
    Action action = catalog.actionFor(command);
    JsonValue found;
    readJson(action.meta, 1, found);
    auto isKept = [&](const JsonValue &member) {
      const JsonValue *other = found.find(member.key);
      return other && other->kind == member.kind && other->text() == member.text();
    };
    return action.domain == step.value("actionDomain") && action.type == step.value("actionType") &&
           found.members.size() == meta.members.size() && llvm::all_of(meta.members, isKept);
  }

  std::string commentFor(const Item &step, const JsonValue &meta,
                         const std::optional<Command> &command) const {
    bool lostTriggers = false;
    forEachWord(step.value("observe"),
                [&](StringRef name) { lostTriggers |= isExternal(name, options); });
    std::string fields = jsonObject([&](JsonWriter &json) {
      auto carry = [&](StringRef field) {
        if (!step.value(field).empty())
          json.key(field).string(step.value(field));
      };
      if (!step.value("stepMsg").empty() || findNonXml(step.value("stepDescription")) != npos)
        carry("stepDescription");
      carry("stepMsg");
      carry("observationDomain");
      if (lostTriggers)
        carry("observe");
      if (!command || comesBack(step, meta, *command))
        return;
      carry("actionDomain");
      carry("actionType");
      if (meta.isObject())
        json.key("actionMeta").raw(jsonForXml(compactJson(meta.written)));
    });
    // XML allows no `--` in a comment. In JSON it can only be inside a string.
    return fields == "{}" ? "" : (commentPrefix + replaceAll(fields, "--", "-\\u002d") + " ").str();
  }

  const Catalog &catalog;
  const Options &options;
  bool forWriting;
  Tree &tree;
  Diagnostics &diagnostics;
};

} // namespace

Tree wuceToDial(const Item &flow, StringRef source, const Catalog &catalog, const Options &options,
                bool forWriting, Diagnostics &diagnostics) {
  Tree tree(source, flow.range, 2 * flow.descendantCount + 2);
  size_t envelope =
      tree.openImplied(Tag::Dial, flow.range.begin, {{"version", "0.1"}, {"actor", "agent"}});
  size_t block = tree.openImplied(Tag::Execute, flow.range.begin, triggersOf(flow, options, tree));
  Translator(catalog, options, forWriting, tree, diagnostics).translate(flow);
  for (size_t index : {block, envelope, Tree::rootIndex})
    tree.close(index, flow.range.end);
  tree[envelope].hasSyntaxError = flow.hasSyntaxError;
  return tree;
}

std::vector<const Item *> stepsOf(const Item &flow) {
  std::vector<const Item *> steps;
  for (const Item &child : flow.children())
    if (isStep(child))
      steps.push_back(&child);
  return steps;
}

std::vector<std::string> reportUnmapped(const Item &envelope, ArrayRef<const Item *> wuceSteps,
                                        const Catalog &catalog, Diagnostics &diagnostics) {
  std::vector<std::string> unmapped;
  for (const Item &step : envelope.descendants()) {
    if (step.tag != Tag::Step || wuceSteps.empty())
      continue;
    StringRef domain = wuceSteps.front()->value("actionDomain");
    wuceSteps = wuceSteps.drop_front();
    const Attribute *type = step.find("action");
    if (!type)
      continue;
    unmapped.push_back((domain + " " + type->value).str());
    std::vector<std::string> forms;
    if (type->value == "exec")
      forms.emplace_back("{command}");
    for (const Catalog::Entry *entry : catalog.entriesFor(domain, type->value))
      forms.push_back("{" + llvm::join(entry->keys, ", ") + "}");
    diagnostics
        .report(Code::UnmappedAction, type->valueRange,
                forms.empty() ? "the catalog has no action " + quote(unmapped.back())
                              : "this 'actionMeta' does not fit " + quote(unmapped.back()) +
                                    ", which takes plain values for exactly " + listOf(forms, "or"))
        .withHelp("it is carried as env=" + quote(step.value("env")) +
                  "; add it with --catalog, or give that env an executor");
  }
  return unmapped;
}

} // namespace dialc
