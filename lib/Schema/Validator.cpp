#include "Schema/Validator.h"

#include "Basic/Text.h"

namespace dialc {
namespace {

std::string tagText(StringRef name) { return "<" + shorten(name, 80) + ">"; }

std::vector<std::string> childrenOf(const ElementRule &rule) {
  std::vector<std::string> names;
  for (Tag child : rule.children)
    names.push_back(tagText(nameOf(child)));
  return names;
}

std::string whatItTakes(const ElementRule &rule) {
  if (rule.children.empty())
    return tagText(rule.name) + " holds no elements";
  return tagText(rule.name) + " may hold " + listOf(childrenOf(rule), "and");
}

/// Whether one name is a slip for the other. Two edits make another word of a short name, as `kind`
/// is beside `id`, unless they only swap letters.
bool isSlipFor(StringRef written, StringRef known) {
  constexpr size_t shortName = 5;
  return written.size() > shortName || known.size() >= shortName ||
         known.edit_distance(written.lower()) <= 1 ||
         std::is_permutation(written.begin(), written.end(), known.begin(), known.end());
}

bool isRoot(Tag tag) { return tag == Tag::Dial || tag == Tag::Wuce; }

/// A root element may have these, and dialc ignores them.
bool isNamespaceAttribute(StringRef name) {
  return name == "xmlns" || startsWith(name, "xmlns:") || startsWith(name, "xsi:");
}

} // namespace

std::vector<StrayValue> Validator::validate(const Item &envelope) {
  events.emplace(envelope);
  if (envelope.tag == Tag::Document)
    checkChildren(envelope, vocabulary[tree.language == Language::Dial ? Tag::Dial : Tag::Wuce],
                  false);
  else
    checkElement(envelope, false);
  if (envelope.tag == Tag::Dial && !envelope.boundsGuessed && envelope.attributeCount > 0)
    checkEnvelopeIsComplete(envelope);
  return std::exchange(strayValues, {});
}

void Validator::checkChildren(const Item &parent, const ElementRule &rule, bool stray) {
  for (const Item &child : parent.children()) {
    if (!isElement(child.tag))
      continue;
    bool allowed = rule.allows(child.tag);
    if (vocabulary[child.tag].name.empty()) {
      // A tag that was cut off may have half a name.
      if (child.nameRange().end < tree.root().range.end)
        reportUnknownElement(child, rule);
    } else if (!allowed && !rule.name.empty() && (!parent.boundsGuessed || isRoot(parent.tag))) {
      reportMisplaced(child, rule);
    }
    checkElement(child, stray || !allowed);
  }
}

void Validator::checkElement(const Item &element, bool stray) {
  const ElementRule &rule = vocabulary[element.tag];
  if (!rule.name.empty()) {
    if (!isSameName(element.text, rule.name))
      reportWrongCase(element);
    checkAttributes(element, rule);
  }
  if (stray)
    for (const Attribute &attribute : element.attributes())
      strayValues.push_back(
          {attribute.value, attribute.name == "observe", attribute.name == "yield"});
  checkChildren(element, rule, stray);
}

void Validator::checkAttributes(const Item &element, const ElementRule &rule) {
  misspelt.clear();
  // checkEnvelopeIsComplete deals more gently with what an envelope requires.
  bool isEnvelope = element.tag == Tag::Dial;
  auto isGiven = [&](const Attribute *attribute) {
    return attribute && !(tree.language == Language::Wuce && attribute->value.empty());
  };
  for (const Attribute &attribute : element.attributes()) {
    const AttributeRule *known = rule.find(attribute.name);
    if (!known)
      reportUnknownAttribute(element, rule, attribute);
    else if (known->type && !(isEnvelope && known->required) && isGiven(&attribute) &&
             !known->type->accepts(attribute.value))
      reportInvalidValue(element, attribute, *known);
  }
  if (isEnvelope || element.boundsGuessed)
    return;
  for (const AttributeRule &wanted : rule.attributes)
    if (wanted.required && !isGiven(element.find(wanted.name)) &&
        !llvm::is_contained(misspelt, wanted.name))
      reportMissing(element, wanted);
}

void Validator::reportUnknownElement(const Item &element, const ElementRule &parent) {
  Diagnostic &unknown = diagnostics.report(Code::UnknownElement, element.nameRange(),
                                           "unknown element " + tagText(element.text));
  // Without the prefix, which would make every name look near every other.
  auto stem = [](StringRef name) {
    name.consume_front_insensitive("dial-");
    return name;
  };
  SmallVector<StringRef> stems;
  for (Tag child : parent.children)
    stems.push_back(stem(nameOf(child)));
  StringRef near = speller.nearest(stem(element.text), stems);
  if (!near.empty()) {
    StringRef name = nameOf(parent.children[llvm::find(stems, near) - stems.begin()]);
    renameElement(unknown.withHelp("did you mean " + tagText(name) + "?"), Safety::Guess, element,
                  tree.source, name);
  } else if (!parent.name.empty()) {
    unknown.withHelp(whatItTakes(parent));
  }
}

void Validator::reportWrongCase(const Item &element) {
  StringRef name = nameOf(element.tag);
  renameElement(diagnostics
                    .report(Code::UnknownElement, element.nameRange(),
                            "unknown element " + tagText(element.text))
                    .withHelp("element names are in lower case: " + tagText(name)),
                Safety::Safe, element, tree.source, name);
}

void Validator::reportMisplaced(const Item &element, const ElementRule &parent) {
  std::vector<std::string> homes;
  for (const ElementRule &rule : vocabulary.elements)
    if (rule.allows(element.tag))
      homes.push_back(tagText(rule.name));
  diagnostics
      .report(Code::MisplacedElement, element.nameRange(),
              tagText(element.text) + " cannot stand in " + tagText(parent.name))
      .withHelp(homes.empty() ? "it stands on its own: close the " + tagText(parent.name) +
                                    " first; or if that was only a mention, put it in `backticks`"
                              : "put it directly in " + listOf(homes, "or"));
}

void Validator::reportUnknownAttribute(const Item &element, const ElementRule &rule,
                                       const Attribute &attribute) {
  if (isRoot(element.tag) && isNamespaceAttribute(attribute.name))
    return;
  // A pass of its own reports this remnant of WUCE.
  if (element.tag == Tag::Step && attribute.name == "observationDomain")
    return;

  std::string owner = element.implied ? "a step" : tagText(rule.name);
  std::string message =
      owner + " has no " + (element.implied ? "field " : "attribute ") + quote(attribute.name);
  StringRef near = nearestAttribute(rule, attribute.name);
  if (isHarmless(element, attribute, near)) {
    diagnostics.report(Code::IgnoredAttribute, attribute.nameRange, message)
        .withHelp("a host will ignore it, so remove it")
        .withFix(Safety::Guess, removalRange(attribute, tree.source), "");
    return;
  }
  Diagnostic &unknown = diagnostics.report(Code::UnknownAttribute, attribute.nameRange, message);
  strayValues.push_back({attribute.value, near == "observe", attribute.name == "yield"});
  if (adviseOnAttribute(unknown, element, attribute, tree.source, *events))
    return;
  if (!near.empty() && !element.find(near)) {
    misspelt.push_back(rule.find(near)->name);
    unknown.withHelp("did you mean " + quote(near) + "?")
        .withFix(Safety::Guess, attribute.nameRange, near);
    return;
  }
  std::vector<std::string> names;
  for (const AttributeRule &known : rule.attributes)
    names.push_back(known.name.str());
  unknown.withHelp(names.empty()
                       ? "remove it"
                       : "it takes " + listOf(names, "and") +
                             (rule.find("observe") ? "; only observe makes it wait" : ""));
}

StringRef Validator::nearestAttribute(const ElementRule &rule, StringRef name) {
  StringRef near = speller.nearest(name, rule.attributes.size(),
                                   [&](size_t index) { return rule.attributes[index].name; });
  if (near.empty() && rule.find("observe") && soundsLikeAGate(name))
    return "observe";
  for (const AttributeRule &known : rule.attributes)
    if (near.empty() && known.name.split('-').second == name)
      near = known.name;
  return near;
}

/// Whether the turn runs as its author meant, though a host ignores the attribute.
bool Validator::isHarmless(const Item &element, const Attribute &attribute, StringRef near) {
  bool onlyShows =
      element.tag == Tag::Inform || element.tag == Tag::Acknowledge || element.tag == Tag::Phatic;
  // An attribute of an ask means that the author expects an answer before the names fire.
  return onlyShows && (near.empty() || !isSlipFor(attribute.name, near)) &&
         !soundsLikeAGate(attribute.name) && !vocabulary[Tag::Ask].find(attribute.name) &&
         !events->standIn(attribute.value);
}

void Validator::reportInvalidValue(const Item &element, const Attribute &attribute,
                                   const AttributeRule &rule) {
  Diagnostic &invalid =
      diagnostics.report(attribute.name == "render" ? Code::UnknownRender : Code::InvalidValue,
                         attribute.value.empty() ? attribute.nameRange : attribute.valueRange,
                         quote(attribute.value) + " is not a valid " + quote(attribute.name));
  // If the ask becomes a choice, its options fire their events.
  if (attribute.name == "response-type")
    for (const Item &child : element.children())
      if (child.tag == Tag::Option)
        strayValues.push_back({child.value("value"), false, false});
  if (adviseOnValue(invalid, element, attribute, tree.source, *events))
    return;
  StringRef near = speller.nearest(attribute.value, rule.type->choices);
  if (!near.empty())
    invalid.withHelp("did you mean " + quote(near) + "?")
        .withFix(Safety::Guess, attribute.valueRange, near);
  else
    invalid.withHelp("use " + (rule.type->choices.empty()
                                   ? rule.type->expected.str()
                                   : listOf(std::vector<std::string>(rule.type->choices.begin(),
                                                                     rule.type->choices.end()),
                                            "or")));
}

void Validator::reportMissing(const Item &element, const AttributeRule &rule) {
  diagnostics
      .report(Code::MissingAttribute, element.nameRange(),
              (element.implied ? "this step" : tagText(element.text)) + " needs " +
                  quote(rule.name))
      .withHelp(element.implied ? "add \"" + rule.name + "\": \"…\""
                                : "add " + rule.name + "=\"…\"");
}

void Validator::checkEnvelopeIsComplete(const Item &envelope) {
  std::vector<std::string> missing;
  std::string additions;
  const Attribute *invalid = nullptr;
  for (const AttributeRule &rule : llvm::reverse(vocabulary[Tag::Dial].attributes)) {
    const Attribute *attribute = rule.required ? envelope.find(rule.name) : nullptr;
    if (!rule.required || (attribute && rule.type->accepts(attribute->value)))
      continue;
    if (attribute) {
      invalid = attribute;
      continue;
    }
    missing.push_back(quote(rule.name));
    additions += (" " + rule.name + "=\"" +
                  (rule.type->choices.empty() ? "agent" : rule.type->choices[0]) + "\"")
                     .str();
  }
  if (!invalid && missing.empty())
    return;
  Range name = envelope.nameRange();
  Diagnostic &incomplete =
      invalid
          ? diagnostics.report(Code::IncompleteEnvelope, invalid->valueRange,
                               "the envelope's " + invalid->name + " is " + quote(invalid->value))
          : diagnostics
                .report(Code::IncompleteEnvelope, name,
                        "the envelope has no " + listOf(missing, "and no"))
                .withFix(Safety::Guess, {name.end, name.end}, additions);
  incomplete.withHelp(R"(open it with <dial version="0.1" actor="agent">)");
}

} // namespace dialc
