#include "Wuce/ToDial.h"

#include "Basic/Parallel.h"
#include "Wuce/Carrying.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

bool isStep(const Item &item) { return item.tag == Tag::WuceStep || item.tag == Tag::Step; }

class Translator {
public:
  Translator(const Item &flow, StringRef source, const Catalog &catalog, const Options &options,
             bool forWriting, Diagnostics &diagnostics)
      : flow(flow), catalog(catalog), options(options), forWriting(forWriting),
        diagnostics(diagnostics), tree(source, flow.range, 2 * flow.descendantCount + 2) {}

  Tree run() {
    std::vector<const Item *> steps = stepsOf(flow);
    size_t envelope = open(Tag::Dial, {{"version", "0.1"}, {"actor", "agent"}});
    size_t block = open(Tag::Execute, triggersOf(steps));
    std::vector<const Item *> children;
    llvm::append_range(children, llvm::make_pointer_range(flow.children()));
    inParallel(children.size(), options.threadsFor(children.size()),
               [&](size_t begin, size_t end) -> Delivery {
                 ArrayRef<const Item *> some =
                     ArrayRef<const Item *>(children).slice(begin, end - begin);
                 std::vector<Translation> translations;
                 translations.reserve(some.size());
                 for (const Item *child : some)
                   translations.push_back(isStep(*child) ? translate(*child) : Translation());
                 return [this, some, translations = std::move(translations)] {
                   for (auto [child, translation] : llvm::zip(some, translations)) {
                     if (isStep(*child))
                       addStep(*child, translation);
                     else if (child->tag == Tag::Comment && forWriting)
                       tree.addLeaf(Tag::Comment, child->text, child->range);
                   }
                 };
               });
    for (size_t index : {block, envelope, Tree::rootIndex})
      tree.close(index, flow.range.end);
    tree[envelope].hasSyntaxError = flow.hasSyntaxError;
    return std::move(tree);
  }

private:
  /// What can be worked out for a step on any thread.
  struct Translation {
    std::optional<Command> command;
    /// For an unmapped action with an `actionMeta`.
    std::string payload;
    std::string comment;
    Diagnostics faults;
  };

  Translation translate(const Item &step) const {
    Translation result;
    JsonValue meta = metaOf(step, result.faults);
    result.command = catalog.commandFor(step.value("actionDomain"), step.value("actionType"), meta);
    if (!result.command && meta.isObject())
      result.payload = jsonForXml(compactJson(meta.written));
    if (forWriting)
      result.comment = commentFor(step, meta, result.command);
    return result;
  }

  size_t open(Tag tag, ArrayRef<Attribute> attributes) {
    return tree.openImplied(tag, flow.range.begin, attributes);
  }

  bool isExternal(StringRef name) const { return llvm::is_contained(options.externals, name); }

  /// The block's `observe`: the host's events, which cannot reach a step.
  SmallVector<Attribute, 1> triggersOf(ArrayRef<const Item *> steps) {
    llvm::SetVector<StringRef> names;
    Attribute observe{"observe"};
    for (const Item *step : options.externals.empty() ? ArrayRef<const Item *>() : steps)
      forEachWord(step->value("observe"), [&](StringRef name) {
        if (isExternal(name) && names.insert(name) && names.size() == 1)
          observe = *step->find("observe");
      });
    observe.value = tree.keep(llvm::join(names, " "));
    return SmallVector<Attribute, 1>(names.empty() ? 0 : 1, observe);
  }

  StringRef withoutTriggers(StringRef list) {
    SmallVector<StringRef> kept;
    bool changed = false;
    forEachWord(list, [&](StringRef name) {
      changed |= isExternal(name);
      if (!isExternal(name))
        kept.push_back(name);
    });
    return changed ? tree.keep(llvm::join(kept, " ")) : list;
  }

  static JsonValue metaOf(const Item &step, Diagnostics &diagnostics) {
    JsonValue meta;
    const Attribute *written = step.find("actionMeta");
    if (!written || isAllBlank(written->value))
      return meta;
    std::optional<JsonFault> fault = readJson(written->value, 1, meta);
    if (!fault && (meta.isObject() || meta.kind == JsonValue::Kind::Null))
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

  void addStep(const Item &step, const Translation &translation) {
    llvm::append_range(diagnostics, translation.faults);
    StringRef domain = step.value("actionDomain");
    const std::optional<Command> &command = translation.command;

    SmallVector<Attribute, 6> attributes;
    auto add = [&](StringRef name, StringRef field, StringRef value) {
      if (const Attribute *from = step.find(field); from && !value.empty())
        attributes.push_back({name, value, from->nameRange, from->valueRange});
    };
    StringRef labelField = step.value("stepDescription").empty() ? "stepMsg" : "stepDescription";
    StringRef label = step.value(labelField);
    StringRef observe = withoutTriggers(step.value("observe"));
    add("id", "stepName", step.value("stepName"));
    add("label", labelField, findNonXml(label) == npos ? label : tree.keep(fitForXml(label)));
    add("env", "actionDomain", tree.keep(command ? command->env : (unmappedPrefix + domain).str()));
    add("action", "actionType", command ? "" : step.value("actionType"));
    add("observe", "observe", observe);
    add("yield", "yield", step.value("yield"));

    if (!translation.comment.empty())
      tree.addLeaf(Tag::Comment, tree.keep(translation.comment),
                   {step.range.begin, step.range.begin});
    size_t index = tree.openImplied(Tag::Step, step.range.begin, attributes);
    const Attribute *written = step.find("actionMeta");
    Range content = written ? written->valueRange : step.range;
    if (command) {
      tree.addLeaf(Tag::Value, tree.keep(command->text), content);
    } else if (!translation.payload.empty()) {
      size_t payload = tree.openImplied(Tag::Payload, content.begin, {});
      tree.addLeaf(Tag::Value, tree.keep(translation.payload), content);
      tree.close(payload, content.end);
    }
    tree.close(index, step.range.end);
    tree[index].boundsGuessed = step.boundsGuessed || step.value("actionType").empty();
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
    forEachWord(step.value("observe"), [&](StringRef name) { lostTriggers |= isExternal(name); });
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

  const Item &flow;
  const Catalog &catalog;
  const Options &options;
  bool forWriting;
  Diagnostics &diagnostics;
  Tree tree;
};

} // namespace

Tree wuceToDial(const Item &flow, StringRef source, const Catalog &catalog, const Options &options,
                bool forWriting, Diagnostics &diagnostics) {
  return Translator(flow, source, catalog, options, forWriting, diagnostics).run();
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
