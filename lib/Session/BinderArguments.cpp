// The part of the binder that fills and checks the arguments of a call.
#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "IR/Payload.h"
#include "Session/Answers.h"
#include "Session/Binder.h"
#include "Syntax/Json.h"

#include "llvm/ADT/StringSet.h"

namespace dialc {
namespace {

/// Adds the members that the schema names for its own object, through references and branches.
void addNamedMembers(const ArgumentSchema &root, const JsonValue &schema,
                     std::set<const JsonValue *> &seen, llvm::StringSet<> &names) {
  if (!seen.insert(&schema).second)
    return;
  for (const JsonValue &keyword : root.keywordsOf(schema)) {
    if (const JsonValue *target = keyword.key == "$ref" ? root.targetOf(keyword) : nullptr)
      addNamedMembers(root, *target, seen, names);
    if (keyword.key == "then" || keyword.key == "else")
      addNamedMembers(root, keyword, seen, names);
    for (const JsonValue &member : keyword.members)
      if (keyword.key == "properties" || keyword.key == "required")
        names.insert(keyword.isObject() ? member.key : member.string);
      else if (keyword.key == "allOf" || keyword.key == "anyOf" || keyword.key == "oneOf")
        addNamedMembers(root, member, seen, names);
  }
}

void addMembers(StringRef json, llvm::StringSet<> &names) {
  JsonValue object;
  readJson(json, 1, object);
  for (const JsonValue &member : object.members)
    names.insert(member.key);
}

} // namespace

Expected<std::string> Binder::fillArguments(NodeId node, StringRef card) const {
  size_t filledBytes = 0;
  auto valueOf = [&](StringRef text) -> Expected<std::string> {
    std::string filled;
    size_t copied = 0;
    for (const ValueReference &reference : referencesOf(node, text, nullptr)) {
      Expected<NamedValue> value = exactValue(reference, filledBytes);
      if (!value && isLeftOpen(reference)) {
        llvm::consumeError(value.takeError());
        continue;
      }
      if (!value)
        return value.takeError();
      if (reference.range.size() == text.size())
        return value->json;
      filled.append(text.slice(std::exchange(copied, reference.range.end), reference.range.begin))
          .append(valueText(value->json));
    }
    return jsonString(filled.append(text.drop_front(copied)));
  };
  Call call = *callOf(graph, node);
  // Only a turn that an older dialc began can have arguments that do not read.
  std::string buffer;
  if (checkJson(quoteReferences(writtenArguments(call, buffer), "\"", "\"")))
    return failure("the arguments are not valid JSON");
  // A bare yes takes the only card.
  std::vector<std::string> cards = call.holder ? std::vector<std::string>() : cardsOf(graph[node]);
  if (card.empty() && cards.size() == 1)
    card = cards.front();
  return dialc::fillArguments(findAction(options.host.get(), call.action, serverOf(graph[node])),
                              card.empty() ? argumentsOf(call) : card.str(), valueOf);
}

std::vector<CallFault> Binder::findFaults(NodeId node, StringRef arguments) const {
  StringRef action = actionOf(graph[node]);
  bool goesToServer = graph[node].kind == Tag::Step ? !hasOwnExecutor(node)
                                                    : options.route(action) == ActionRoute::Mcp;
  std::vector<CallFault> faults =
      checkCall(options.host.get(), action, arguments,
                {.references = options.dryRun, .refs = !goesToServer}, serverOf(graph[node]));
  for (CallFault &fault : faults)
    for (std::string *text : {&fault.field, &fault.message, &fault.help})
      *text = options.secrets.mask(*text);
  return faults;
}

std::optional<ActionRecord> Binder::findFault(NodeId node, StringRef arguments) const {
  std::vector<CallFault> faults = findFaults(node, arguments);
  return faults.empty() ? std::nullopt : std::optional(invalidBecause(faults));
}

std::string Binder::unmaskEdit(NodeId proposal, StringRef arguments) const {
  JsonValue edit, shown;
  if (!Secrets::showsMask(arguments) || readJson(arguments, maxJsonDepth, edit) ||
      readJson(record.nodes[proposal].shown, 1, shown))
    return arguments.str();
  return jsonObject([&](JsonWriter &json) {
    for (const JsonValue &member : edit.members) {
      const JsonValue *original = shown.find(member.key);
      bool isKept =
          original && isSameJson(options.secrets.maskJson(original->written), member.written);
      json.key(member.key).raw(isKept ? original->written : member.written);
    }
  });
}

std::vector<CallFault> Binder::findEditFaults(NodeId proposal, StringRef edited) const {
  std::string arguments = unmaskEdit(proposal, edited);
  std::vector<CallFault> faults = findFaults(proposal, arguments);
  if (!faults.empty())
    return faults;
  llvm::StringSet<> known;
  addMembers(argumentsOf(*callOf(graph, proposal)), known);
  for (const std::string &card : cardsOf(graph[proposal]))
    addMembers(card, known);
  if (const HostAction *action = findAction(options.host.get(), actionOf(graph[proposal]))) {
    std::set<const JsonValue *> seen;
    addNamedMembers(action->schema, action->schema.root, seen, known);
  }
  JsonValue edit;
  readJson(arguments, 1, edit);
  for (const JsonValue &member : edit.members)
    if (std::string name = options.secrets.mask(member.key); Secrets::showsMask(member.written))
      faults.push_back(
          {{.field = name,
            .message = quote(name) +
                       " holds a masked secret, so it must stay as it was or be replaced whole"}});
    else if (!known.contains(member.key))
      faults.push_back({{.field = name,
                         .message = "an object is an edit of the arguments, and " + quote(name) +
                                    " is a member of neither the proposal nor its action"}});
  return faults;
}

} // namespace dialc
