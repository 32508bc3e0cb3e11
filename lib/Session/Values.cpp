#include "Session/Values.h"

#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Commands/Sql/Rows.h"
#include "IR/Payload.h"
#include "Syntax/Json.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

using Kind = ValueReference::Kind;

/// A string, such as a step's output, is read as JSON in its turn.
std::optional<std::string> memberOf(StringRef json, StringRef name) {
  std::string text = valueText(json);
  JsonValue value;
  if (readJson(text, 1, value))
    return std::nullopt;
  const JsonValue *member = value.child(name);
  return member ? std::optional(compactJson(member->written)) : std::nullopt;
}

/// What prose shows for a reference whose value the turn was to give, and did not.
StringRef placeholderFor(const ValueReference &reference, bool hasResult) {
  if (hasResult || !reference.node)
    return "(no value)";
  return reference.kind == Kind::Answer ? "(no answer)" : "(not run)";
}

} // namespace

void forEachText(const Node &node, function_ref<void(const Item &, StringRef)> visit) {
  std::string buffer;
  if (!node.steps)
    visit(*node.item, textValue(*node.item, buffer));
  for (const Item &child : node.item->children())
    if (child.tag == Tag::Option || child.tag == Tag::Payload)
      visit(child, textValue(child, buffer));
}

std::optional<StringRef> membersAfterKey(StringRef path, StringRef key) {
  bool hasKey = path.consume_front(key) && (path.empty() || path[0] == '.' || path[0] == '[');
  return hasKey ? std::optional(path) : std::nullopt;
}

void Values::forEachReference(function_ref<void(const ValueReference &)> visit) {
  for (NodeId user : graph.allNodes())
    forEachText(graph[user], [&](const Item &element, StringRef text) {
      llvm::for_each(names.referencesIn(user, element, text), visit);
    });
}

bool Values::isReferenced(NodeId node) {
  if (!referenced) {
    referenced.emplace();
    forEachReference([&](const ValueReference &reference) {
      if (reference.kind == Kind::Output)
        referenced->insert(reference.node);
    });
  }
  return referenced->contains(node) || referenced->contains(graph.blockOf(node));
}

std::vector<std::string> Values::referencedMembers(StringRef key, StringRef json) {
  std::set<std::string> texts;
  forEachReference([&](const ValueReference &reference) {
    std::optional<std::string> member;
    for (StringRef name : splitMembers(membersAfterKey(reference.path, key).value_or("")))
      if (member = memberOf(member ? StringRef(*member) : json, name); !member)
        return;
    if (member && *member != "true" && *member != "false" && *member != "null")
      texts.insert(valueText(*member));
  });
  return {texts.begin(), texts.end()};
}

void Values::repeat(NodeId block) {
  std::map<NodeId, Value> &earlier = earlierOutputs[block];
  earlier.insert(outputs.extract(block));
  for (NodeId step : graph.stepsOf(block))
    earlier.insert(outputs.extract(step));
}

const Value *Values::findResult(const ValueReference &reference) const {
  if (!reference.node)
    return nullptr;
  const std::map<NodeId, Value> *results = reference.kind == Kind::Output ? &outputs : &answers;
  if (auto earlier = earlierOutputs.find(graph.actOf(reference.node));
      earlier != earlierOutputs.end() && earlier->first != graph.actOf(reference.user))
    results = &earlier->second;
  auto found = results->find(reference.node);
  return found == results->end() || found->second.json.empty() ? nullptr : &found->second;
}

std::pair<const Context::Entry *, StringRef>
Values::findKey(const ValueReference &reference) const {
  if (reference.kind == Kind::Key)
    return {context.find(reference.name), reference.members};
  StringRef path = reference.path;
  for (size_t end = path.size(); end != npos && end > 0; end = path.find_last_of(".[", end))
    if (const Context::Entry *entry = context.find(path.take_front(end)))
      return {entry, path.drop_front(end)};
  return {};
}

bool Values::isKnown(const ValueReference &reference) const {
  return reference.kind != Kind::Unknown || findKey(reference).first;
}

std::optional<Value> Values::findHostValue(StringRef path) const {
  for (size_t end = path.size(); end != npos && end > 0; end = path.find_last_of(".[", end)) {
    const Context::Entry *entry = context.findHostEntry(path.take_front(end));
    if (!entry)
      continue;
    std::optional<std::string> json = entry->value.json;
    for (StringRef name : splitMembers(path.drop_front(end)))
      json = json ? memberOf(*json, name) : json;
    if (json)
      return Value{*json, Secrets::showsMask(*json) ? entry->value.flaw : Flaw::None};
  }
  return std::nullopt;
}

Expected<Value> Values::lookUp(const ValueReference &reference, bool isExact) const {
  if (std::optional<Value> own = findHostValue(reference.path))
    return std::move(*own);
  const Value *whole = nullptr;
  StringRef members = reference.members;
  if (reference.kind == Kind::Key || reference.kind == Kind::Unknown) {
    auto [entry, rest] = findKey(reference);
    whole = entry ? &entry->value : nullptr;
    members = rest;
  } else {
    whole = findResult(reference);
  }
  auto lacks = [&](const Twine &why) {
    return failure("{{" + reference.path + "}} has no value: " + why);
  };
  if (!whole && reference.node)
    return lacks(graph.describe(reference.node) +
                 (reference.kind == Kind::Answer ? " gave no answer" : " has not run"));
  if (!whole)
    return lacks("nothing has set its key");

  Value value = *whole;
  if (value.flaw == Flaw::Pretended)
    return value;
  SmallVector<StringRef, 4> path = splitMembers(members);
  ArrayRef<StringRef> rest = path;
  if (value.rows && !rest.empty()) {
    std::optional<std::string> part = value.rows->take(rest, isExact);
    if (!part)
      return lacks("the result has no such row or column; it has " +
                   countOf(value.rows->rows.size(), "row") + ", and the columns " +
                   llvm::join(value.rows->columns, ", "));
    // Only whole rows are left out of a long result, so a kept one is true unless it shows a mask.
    value = {std::move(*part), value.flaw == Flaw::Cut ? Flaw::Masked : value.flaw};
  }
  for (StringRef name : rest) {
    std::optional<std::string> member = memberOf(value.json, name);
    if (!member)
      return lacks(value.flaw == Flaw::None ? "there is no JSON member " + quote(name)
                                            : "what holds it " + describe(value.flaw).str());
    value.json = std::move(*member);
  }
  if (value.flaw == Flaw::Masked && !Secrets::showsMask(value.json))
    value.flaw = Flaw::None;
  return value;
}

Values::Filled Values::fill(StringRef text, ArrayRef<ValueReference> references, bool inJson,
                            size_t &filledBytes) {
  Filled filled;
  size_t copied = 0;
  bool inString = false;
  for (const ValueReference &reference : references) {
    if (!isKnown(reference))
      continue;
    Value value{jsonString("(too long)"), Flaw::Cut};
    if (filledBytes < maxFilledBytes && llvm::errorToBool(lookUp(reference).moveInto(value)))
      value = {jsonString(placeholderFor(reference, findResult(reference))), Flaw::Incomplete};
    filledBytes += value.json.size();
    filled.flaw = std::max(filled.flaw, value.flaw);
    if (value.flaw == Flaw::Pretended)
      continue;
    StringRef before =
        text.slice(std::exchange(copied, reference.range.end), reference.range.begin);
    filled.text += before;
    for (size_t at = 0; inJson && at < before.size(); at += before[at] == '\\' ? 2 : 1)
      inString ^= before[at] == '"';
    if (!inJson)
      filled.text += valueText(value.json);
    else if (!inString)
      filled.text += value.json;
    else if (startsWith(value.json, "\""))
      filled.text += StringRef(value.json).drop_front().drop_back();
    else
      filled.text += jsonEscaped(value.json);
  }
  filled.text += text.drop_front(copied);
  return filled;
}

Value Values::fillJson(NodeId user, StringRef json) {
  size_t filledBytes = 0;
  auto [text, flaw] = fill(json, names.referencesIn(user, json), true, filledBytes);
  return {std::move(text), flaw};
}

Value Values::fillJson(NodeId user, const Item &element, size_t &filledBytes) {
  std::string json = holdsJson(element) ? textValue(element) : jsonString(textValue(element));
  auto [text, flaw] = fill(json, names.referencesIn(user, element, json), true, filledBytes);
  text = quoteReferences(text, "\"{{", "}}\"");
  // A value in the place of a bare reference may nest too deeply.
  if (checkJson(text))
    return {jsonString("(too long)"), Flaw::Cut};
  return {std::move(text), flaw};
}

Value Values::declaredBy(NodeId declare) {
  const Item &item = *graph[declare].item;
  std::vector<std::string> parts;
  Flaw flaw = Flaw::None;
  auto add = [&](const Item &element) {
    Value part = fillJson(declare, element, declaredBytes);
    parts.push_back(compactJson(part.json));
    flaw = std::max(flaw, part.flaw);
  };
  for (const Item &child : item.children())
    if (child.tag == Tag::Payload)
      add(child);
  if (parts.empty())
    add(item);
  return {parts.size() == 1 ? std::move(parts.front()) : "[" + llvm::join(parts, ",") + "]", flaw};
}

Content Values::contentOf(NodeId act, const Secrets &secrets) {
  size_t filledBytes = 0;
  auto textOf = [&](const Item &element) {
    std::string text = textValue(element);
    return secrets.mask(
        fill(text, names.referencesIn(act, element, text), false, filledBytes).text);
  };
  auto jsonOf = [&](const Item &payload) {
    return secrets.maskJson(fillJson(act, payload, filledBytes).json);
  };
  Content content{textOf(*graph[act].item)};
  for (const Item &child : graph[act].item->children())
    if (child.tag == Tag::Payload)
      content.payloads.push_back({&child, isJsonPayload(child) ? jsonOf(child) : textOf(child)});
  for (OptionId option : graph[act].options)
    content.labels.push_back(textOf(*graph[option].item));
  return content;
}

} // namespace dialc
