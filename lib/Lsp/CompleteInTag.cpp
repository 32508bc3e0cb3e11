#include "IR/NameList.h"
#include "IR/Outcomes.h"
#include "Lsp/Completers.h"
#include "Lsp/HostFacts.h"
#include "Lsp/Hover.h"
#include "Syntax/Escapes.h"

namespace dialc::lsp {
namespace {

using Place = TagCursor::Place;

/// Asks its questions of the document as it would be if the tag were finished.
class TagCompleter {
public:
  TagCompleter(const Snapshot &typed, const TagCursor &cursor, size_t offset)
      : text(typed.text()), cursor(cursor), offset(offset), settings(typed.settings),
        repaired(cursor.repairs.empty() ? std::nullopt
                                        : std::optional(typed.edited(cursor.repairs))),
        snapshot(repaired ? *repaired : typed), envelope(snapshot.envelopeAt(cursor.begin)),
        result{cursor.word} {}

  Completions run() {
    if (isInCommentOrCData())
      return {};
    if (cursor.place == Place::TagName)
      addTags();
    else if (cursor.place == Place::EndTagName)
      addEndTag();
    else if (cursor.place == Place::AttributeName)
      addAttributes();
    else
      addValues();
    return std::move(result);
  }

private:
  void add(Offer::Kind kind, const Twine &label, const Twine &detail = "",
           StringRef documentation = {}) {
    result.offers.push_back({kind, label.str(), detail.str(), documentation.str()});
  }

  bool isInCommentOrCData() const {
    return llvm::any_of(snapshot.compilation.trees, [&](const Tree &tree) {
      return llvm::any_of(tree.root().descendants(), [&](const Item &item) {
        return (item.tag == Tag::Comment || item.tag == Tag::CData) &&
               item.range.begin < cursor.begin && cursor.begin < item.range.end;
      });
    });
  }

  const Item *parent() const {
    if (!envelope)
      return nullptr;
    SmallVector<const Item *, 4> elements = envelope->elementsAt(snapshot.text(), cursor.begin);
    return elements.empty() ? nullptr : elements.back();
  }

  const Vocabulary &vocabulary() const {
    bool isWuceTag = cursor.tag == Tag::Wuce || cursor.tag == Tag::WuceStep;
    return envelope && cursor.tag == Tag::Step
               ? envelope->vocabulary()
               : Vocabulary::of(isWuceTag ? Language::Wuce : Language::Dial);
  }

  StringRef valueOf(StringRef name) const {
    const auto *found =
        llvm::find_if(cursor.attributes, [&](const Attribute &each) { return each.name == name; });
    return found == cursor.attributes.end() ? StringRef() : found->value;
  }

  void addTag(const ElementRule &rule) { add(Offer::Kind::Tag, rule.name, "", rule.documentation); }

  /// A closing fence has no language, so the last fence before the cursor decides.
  bool isInMarkupFence() const {
    StringRef before = text.take_front(cursor.begin);
    StringRef language = before.substr(before.rfind("```")).ltrim("` ").take_until(isBlank);
    return language == "dial" || language == "xml";
  }

  void addTags() {
    const Item *outer = parent();
    // In a command, in data and in Markdown's prose, a lone `<` is usually something else.
    bool isAmbiguous = outer
                           ? outer->tag == Tag::Step
                           : snapshot.compilation.kind == InputKind::Markdown && !isInMarkupFence();
    if (isAmbiguous && offset == cursor.word.begin)
      return;
    if (outer) {
      for (Tag tag : envelope->vocabulary()[outer->tag].children)
        addTag(envelope->vocabulary()[tag]);
      return;
    }
    const Vocabulary &dial = Vocabulary::of(Language::Dial);
    addTag(dial[Tag::Dial]);
    for (Tag tag : dial[Tag::Dial].children)
      addTag(dial[tag]);
    for (Tag tag : {Tag::Wuce, Tag::WuceStep})
      addTag(Vocabulary::of(Language::Wuce)[tag]);
  }

  void addEndTag() {
    const Item *outer = parent();
    if (!outer)
      return;
    add(Offer::Kind::Tag, outer->text);
    if (text.substr(cursor.word.end, 1) != ">")
      result.offers.back().insertion = outer->text.str() + ">";
  }

  void addAttributes() {
    result.offers = offerAttributes(vocabulary()[cursor.tag], [&](StringRef name) {
      return llvm::any_of(cursor.attributes,
                          [&](const Attribute &each) { return each.name == name; });
    });
    for (Offer &offer : result.offers)
      offer.wantsValue = text.substr(skipBlanks(text, cursor.word.end), 1) != "=";
  }

  void addValues() {
    const AttributeRule *rule = vocabulary()[cursor.tag].find(cursor.attribute);
    if (!rule)
      return;
    if (rule->name == "actionMeta")
      return addMetaKeys();
    NodeId node = envelope ? envelope->nodeAt(snapshot.text(), cursor.begin + 1) : NodeId();
    if (node)
      addNamesOfTurn(envelope->graph, node);
    llvm::append_range(result.offers,
                       offerFromCatalog(settings.catalog, rule->name, valueOf("actionDomain")));
    addNamesOfHost();
    addConstants(*rule);
    // A value of the host's may hold any character.
    for (Offer &offer : result.offers)
      if (offer.label.find_first_of("&<\"'") != npos)
        offer.insertion = escapeValue(offer.label);
  }

  static std::string escapeValue(StringRef value) {
    std::string escaped = value.str();
    for (const Entity &entity : entities)
      escaped =
          replaceAll(escaped, std::string(1, static_cast<char>(entity.character)), entity.written);
    return escaped;
  }

  void addMetaKeys() {
    if (std::optional<JsonCursor> json = jsonCursorAt(text, cursor.word, offset);
        json && json->isKey && json->path.empty() && text[cursor.word.begin - 1] == '\'')
      result = asJsonStrings(
          text, *json,
          offerMetaKeys(settings.catalog, valueOf("actionDomain"), valueOf("actionType")));
  }

  void addConstants(const AttributeRule &rule) {
    // The host's list takes the place of the built-in one, save for the default render.
    bool hostDecides = hostNamesFor(settings, rule.name) != nullptr;
    if (!hostDecides || rule.name == "render")
      add(Offer::Kind::Constant, rule.defaultValue, "default");
    if (hostDecides)
      return;
    for (StringRef choice : rule.type ? rule.type->choices : ArrayRef<StringRef>())
      add(Offer::Kind::Constant, choice);
    if (rule.type && rule.type->base == ValueType::Base::Boolean)
      for (StringRef value : {"true", "false"})
        add(Offer::Kind::Constant, value);
    if (rule.name == "env")
      for (StringRef env : {"python", "sql", "http"})
        add(Offer::Kind::Constant, env);
  }

  void addNamesOfHost() {
    if (const HostDescription::Names *names = hostNamesFor(settings, cursor.attribute))
      for (const auto &[name, description] : *names)
        add(Offer::Kind::Constant, name, "", description);
    if (cursor.attribute == "action" && settings.options.host)
      for (const HostAction *action : settings.options.host->actions())
        add(Offer::Kind::Action, action->name, argumentsText(*action), action->description);
  }

  void addNamesOfTurn(const Graph &graph, NodeId node) {
    if (cursor.attribute == "observe" || cursor.attribute == "yield") {
      addEvents(graph, node);
    } else if (cursor.attribute == "of") {
      for (NodeId act : graph.outer().nodes)
        if (act != node)
          add(Offer::Kind::Value, graph[act].id(), kindName(graph[act].kind));
    } else if (cursor.tag == Tag::Yield && cursor.attribute == "name") {
      for (const Yield &yield : graph.yieldsOf(node))
        if (!yield.implicit)
          add(Offer::Kind::Event, graph[yield.event].name);
    }
  }

  void addEvents(const Graph &graph, NodeId node) {
    result.range = listedNameAt(text, cursor.word, offset);
    for (EventId event : graph[graph[node].scope].events)
      if (!graph[event].isEither)
        cursor.attribute == "observe" ? addFired(graph, node, event) : addAwaited(graph, event);
    if (cursor.attribute == "observe" && (!graph.blockOf(node) || envelope->isWuce()))
      for (StringRef name : llvm::concat<const std::string>(settings.options.externals,
                                                            snapshot.compilation.externals))
        add(Offer::Kind::Event, name, "the host fires it");
    for (const ListedName &listed : splitNames(text.slice(cursor.word.begin, cursor.word.end)))
      if (cursor.word.begin + listed.range.begin != result.range.begin) {
        // A `+` that was just typed is read as part of the name before it.
        StringRef name = listed.text.drop_back(cursor.word.begin + listed.range.end == offset);
        llvm::erase_if(result.offers, [&](const Offer &offer) { return offer.label == name; });
      }
  }

  /// For an `observe`: what another node can fire.
  void addFired(const Graph &graph, NodeId node, EventId event) {
    for (const Yield *yield : graph.producersOf(event))
      if (yield->node != node && canFire(*yield))
        return add(Offer::Kind::Event, graph[event].name, describeTrigger(graph, *yield));
    if (graph[event].external)
      add(Offer::Kind::Event, graph[event].name, "the host fires it");
  }

  /// For a `yield`: what some node waits for.
  void addAwaited(const Graph &graph, EventId event) {
    if (graph[event].isObserved() && !graph[event].external)
      add(Offer::Kind::Event, graph[event].name,
          graph[event].producers.empty() ? "nothing fires it yet" : "");
  }

  /// As typed, which the cursor's ranges are in.
  StringRef text;
  const TagCursor &cursor;
  size_t offset;
  const Settings &settings;
  std::optional<Snapshot> repaired;
  const Snapshot &snapshot;
  std::optional<Envelope> envelope;
  Completions result;
};

} // namespace

Completions completeInTag(const Snapshot &snapshot, const TagCursor &cursor, size_t offset) {
  return TagCompleter(snapshot, cursor, offset).run();
}

} // namespace dialc::lsp
