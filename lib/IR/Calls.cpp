#include "IR/Calls.h"

#include "Basic/JsonWriter.h"
#include "Basic/Text.h"
#include "Commands/Slots.h"
#include "Host/Shape.h"
#include "IR/CallRefs.h"
#include "IR/Payload.h"
#include "IR/Values.h"
#include "Syntax/TextValue.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace dialc {
namespace {

/// The first character of the element's text that is not blank, and what follows it in one piece.
StringRef opening(const Item &element) {
  for (const Item &piece : element.children())
    if (isText(piece.tag) && !isAllBlank(piece.text))
      return piece.text.drop_front(skipBlanks(piece.text, 0));
  return {};
}

const Item *firstJsonPayload(const Item &element) {
  for (const Item &child : element.children())
    if (child.tag == Tag::Payload && isJsonPayload(child))
      return &child;
  return nullptr;
}

/// Whether the element's text is meant as an object, even in a fence or encoded twice.
bool opensAsObject(const Item &element) {
  StringRef text = opening(element);
  if (text.consume_front("```"))
    text = text.ltrim("` ").drop_while(llvm::isAlnum).ltrim();
  if (text.consume_front("\"") || text.consume_front("&quot;") || text.consume_front("'"))
    text = text.ltrim();
  return startsWith(text, "{") && !startsWith(text, "{{");
}

Call proposalOf(const Item &suggest, const Item *next) {
  Call call{suggest.value("action"), firstJsonPayload(suggest)};
  call.hasCards = call.holder && startsWith(opening(*call.holder), "[");
  if (call.hasCards)
    call.holder = nullptr;
  if (call.holder || !next || next->tag != Tag::Declare)
    return call;
  const Item *payload = next->firstChild(Tag::Payload);
  const Item &holder = payload ? *payload : *next;
  // A declare under another key that holds no object is about something else.
  if (isArgumentsKey(next->value("context-key")) ||
      (opensAsObject(holder) && (!payload || isJsonPayload(holder))))
    std::tie(call.holder, call.declare) = std::pair(&holder, next);
  return call;
}

Known knownOfString(const JsonValue &string) {
  StringRef text = string.written.drop_front().drop_back();
  for (size_t at = text.find("{{"); at != npos; at = text.find("{{", at + 1)) {
    StringRef rest = text.substr(at + 2).ltrim(' ');
    StringRef path = valuePathAt(rest);
    rest = rest.drop_front(path.size()).ltrim(' ');
    if (!path.empty() && rest.consume_front("}}"))
      return at == 0 && rest.empty() ? Known::Nothing : Known::OnlyThatItIsText;
  }
  return Known::All;
}

CallFault unreadable(StringRef place, const Twine &message, StringRef help) {
  return {{"", place, message.str(), help.str()}, Code::InvalidArguments, true};
}

CallFault explain(const JsonFault &fault, StringRef arguments) {
  StringRef place = arguments.substr(fault.offset, characterAt(arguments, fault.offset).size());
  if (fault.kind == JsonFault::Kind::TooDeep)
    return {{"", place, "the arguments are refused: " + fault.message, fault.help}, Code::Limit};
  return unreadable(place, "the arguments are not valid JSON: " + fault.message, fault.help);
}

CallFault explainNoObject(const JsonValue &value, StringRef place) {
  CallFault fault = unreadable(place, "the arguments are no JSON object",
                               R"(write them as {"name": value}, or as {} if there are none)");
  if (JsonValue inner; value.isString() && !readJson(value.string, 0, inner) && inner.isObject()) {
    fault.help = "write the object itself, and not a string that holds it";
    fault.replacement = value.string.str();
    fault.safety = Safety::Safe;
  }
  return fault;
}

class Filler {
public:
  Filler(const HostAction *action, ValueSource valueOf) : action(action), valueOf(valueOf) {}

  /// Copies the text from `done` to each string that it replaces.
  Error fill(const JsonValue &value, const char *&done, std::string &out) {
    if (value.writtenKey.contains("{{")) {
      Expected<std::string> json = filledString(value.writtenKey);
      if (!json)
        return json.takeError();
      out.append(std::exchange(done, value.writtenKey.end()), value.writtenKey.begin());
      out += json->front() == '"' ? *json : jsonString(*json);
    }
    if (value.isString() && value.written.contains("{{")) {
      Expected<std::string> json = filledString(value.written);
      if (!json)
        return json.takeError();
      out.append(std::exchange(done, value.written.end()), value.written.begin());
      out += knownOfString(value) == Known::Nothing ? converted(*json) : *json;
    }
    for (const JsonValue &member : value.members) {
      path.push_back(value.isObject() ? member.key.str()
                                      : std::to_string(&member - value.members.data()));
      if (Error error = fill(member, done, out))
        return error;
      path.pop_back();
    }
    return Error::success();
  }

private:
  /// A brace that is written as `\u007b` opens no reference, so the string is filled around those.
  Expected<std::string> filledString(StringRef written) const {
    auto fillPiece = [&](StringRef piece) {
      return valueOf(valueText(("\"" + piece + "\"").str()));
    };
    StringRef text = written.drop_front().drop_back();
    std::string filled;
    size_t done = 0;
    for (size_t at = text.find('\\'); at != npos; at = text.find('\\', at + 2)) {
      if (!startsWithAnyCase(text.substr(at), "\\u007b"))
        continue;
      Expected<std::string> piece = fillPiece(text.slice(std::exchange(done, at + 6), at));
      if (!piece)
        return piece;
      filled += valueText(*piece) + "{";
    }
    Expected<std::string> last = fillPiece(text.substr(done));
    if (!last || done == 0)
      return last;
    return jsonString(filled + valueText(*last));
  }

  std::string converted(std::string json) const {
    JsonValue value;
    if (!action || readJson(json, 0, value))
      return json;
    std::vector<StringRef> types = shapeAt(action->schema, path).typeNames;
    if (value.isString() && !types.empty() && !llvm::is_contained(types, "string")) {
      // These are the answers of a confirm.
      if (llvm::is_contained(types, "boolean") && (value.string == "yes" || value.string == "no"))
        return value.string == "yes" ? "true" : "false";
      return checkJson(value.string) ? json : compactJson(value.string);
    }
    llvm::erase_if(types, [](StringRef type) { return type == "null"; });
    if (!value.isString() && !value.isNull() && !types.empty() &&
        llvm::all_of(types, [](StringRef type) { return type == "string"; }))
      return jsonString(json);
    return json;
  }

  const HostAction *action;
  ValueSource valueOf;
  std::vector<std::string> path;
};

/// Readers of JSON differ on which one counts, so a person could approve one and the action get the
/// other. `path` is empty or ends in a dot.
void findRepeatedKeys(const JsonValue &value, const Twine &path, std::vector<CallFault> &faults) {
  llvm::SmallDenseSet<StringRef, 16> seen;
  for (const JsonValue &member : value.members) {
    std::string name =
        value.isObject() ? member.key.str() : std::to_string(&member - value.members.data());
    if (value.isObject() && !seen.insert(member.key).second)
      faults.push_back({{(path + name).str(), member.writtenKey,
                         quote((path + name).str()) + " is given twice", "keep one of the two"}});
    findRepeatedKeys(member, path + name + ".", faults);
  }
}

} // namespace

std::optional<Call> callOf(const Item &item, const Item *next) {
  if ((item.tag != Tag::Suggest && item.tag != Tag::Step) || item.value("action").empty())
    return std::nullopt;
  if (item.tag == Tag::Suggest)
    return proposalOf(item, next);
  if (!isMcpEnv(item.value("env")))
    return std::nullopt;
  const Item *payload = firstJsonPayload(item);
  if (payload || !opening(item).empty())
    return Call{item.value("action"), payload ? payload : &item};
  return Call{item.value("action"), item.firstChild(Tag::Payload)};
}

std::optional<Call> callOf(const Graph &graph, NodeId node) {
  if (!graph[node].isProposal && (graph[node].kind != Tag::Step || graph[node].env != Env::Other))
    return std::nullopt;
  NodeId next(node.index + 1);
  return callOf(*graph[node].item,
                next.index < graph.outer().nodes.limit ? graph[next].item : nullptr);
}

bool declaresArguments(const Graph &graph, NodeId node) {
  if (graph[node].kind != Tag::Declare || node.index == 0)
    return false;
  const Node &before = graph[NodeId(node.index - 1)];
  return before.isProposal && (isArgumentsKey(graph[node].contextKey()) ||
                               proposalOf(*before.item, graph[node].item).declare);
}

std::string replyIdOf(const Graph &graph, NodeId suggest) {
  StringRef id = graph[suggest].id();
  return id.empty() ? "sg-" + std::to_string(graph[suggest].ordinal) : id.str();
}

StringRef writtenArguments(const Call &call, std::string &buffer) {
  return call.holder ? decodedText(*call.holder, buffer) : "{}";
}

std::string argumentsOf(const Call &call) { return call.holder ? textAsJson(*call.holder) : "{}"; }

StringRef serverOf(const Node &node) {
  StringRef env = node.kind == Tag::Step ? node.item->value("env") : "";
  return env.consume_front("mcp:") ? env : "";
}

const HostAction *findAction(const HostDescription *host, StringRef name, StringRef server) {
  if (!host)
    return nullptr;
  const HostAction *own = server.empty() ? nullptr : host->findAction(qualifiedName(server, name));
  return own ? own : host->findAction(name);
}

bool isDestructiveCall(const Graph &graph, NodeId node, const Options &options) {
  std::optional<Call> call = graph[node].kind == Tag::Step ? callOf(graph, node) : std::nullopt;
  if (!call)
    return false;
  const HostDescription *host = options.host.get();
  const HostAction *action = findAction(host, call->action, serverOf(graph[node]));
  // An action that the host does not have is one fault already.
  return action ? action->isDestructive : !host || !host->describesActions();
}

std::optional<CallFault> checkActionName(const HostDescription *host, StringRef name,
                                         StringRef server, Speller &speller) {
  if (!host || !host->describesActions() || findAction(host, name, server))
    return std::nullopt;
  for (const std::string &listed : {qualifiedName(server, name), name.str()})
    if (StringRef why = host->whyUnusable(listed); !why.empty())
      return CallFault{{"action", name, "the tool " + quote(name) + " cannot be used: " + why.str(),
                        "use another action, until its server is corrected"},
                       Code::UnknownAction};
  std::vector<StringRef> names;
  for (const HostAction *action : host->actions())
    names.push_back(action->name);
  StringRef near = nearestName(name, names, speller);
  CallFault fault{{"action", name, "the host has no action " + quote(name)}, Code::UnknownAction};
  auto differsInCase = [&](StringRef known) { return known.equals_insensitive(name); };
  if (llvm::count_if(names, differsInCase) == 1) {
    near = *llvm::find_if(names, differsInCase);
    fault.safety = Safety::Safe;
  }
  fault.help = near.empty() ? useOneOf(names) : "did you mean " + quote(near) + "?";
  if (!near.empty())
    fault.replacement = near.str();
  return fault;
}

std::vector<CallFault> checkArguments(const HostAction *action, StringRef arguments,
                                      Placeholders placeholders, Speller &speller) {
  JsonValue root;
  std::optional<JsonFault> jsonFault = readJson(arguments, maxJsonDepth, root);
  // Each bare reference becomes a string of the same size, so that offsets stay as they are.
  std::string quoted;
  if (jsonFault && placeholders.references && arguments.contains("{{")) {
    quoted = quoteReferences(arguments, "\"{", "}\"");
    jsonFault = readJson(quoted, maxJsonDepth, root = {});
  }
  if (jsonFault)
    return {explain(*jsonFault, arguments)};
  const char *start = quoted.empty() ? arguments.data() : quoted.data();
  auto original = [&](StringRef view) {
    return arguments.substr(view.data() - start, view.size());
  };
  if (!root.isObject())
    return {explainNoObject(root, original(root.written))};

  auto known = [&](const JsonValue &value) {
    if (!value.isString() || !placeholders.references)
      return isRef(value) ? Known::Nothing : Known::All;
    return original(value.written).front() == '{' ? Known::Nothing : knownOfString(value);
  };
  std::vector<CallFault> faults;
  findRepeatedKeys(root, "", faults);
  if (placeholders.refs)
    findDanglingRefs(root, faults);
  else
    refuseRefs(root, faults);
  if (action)
    for (ArgumentFault &fault : findArgumentFaults(*action, root, known, speller))
      faults.push_back({std::move(fault)});
  for (CallFault &fault : faults) {
    fault.place = original(fault.place);
    fault.replaced = original(fault.replaced);
  }
  return faults;
}

std::vector<CallFault> checkCall(const HostDescription *host, StringRef action, StringRef arguments,
                                 Placeholders placeholders, StringRef server) {
  Speller speller;
  std::vector<CallFault> faults =
      checkArguments(findAction(host, action, server), arguments, placeholders, speller);
  if (std::optional<CallFault> unknown = checkActionName(host, action, server, speller))
    faults.insert(faults.begin(), std::move(*unknown));
  return faults;
}

Expected<std::string> fillArguments(const HostAction *action, StringRef arguments,
                                    ValueSource valueOf) {
  JsonValue root;
  if (std::optional<JsonFault> fault = readJson(arguments, maxJsonDepth, root))
    return failure(explain(*fault, arguments).message);
  std::string filled;
  const char *done = arguments.begin();
  if (Error error = Filler(action, valueOf).fill(root, done, filled))
    return error;
  filled.append(done, arguments.end());
  // The host follows a `$ref`, and no schema judges one. So only the turn's own text may have one.
  if (JsonValue result;
      !readJson(filled, maxJsonDepth, result) && countRefs(result) > countRefs(root))
    return failure("a value that is filled in holds a '$ref', which only the turn may write");
  return filled;
}

} // namespace dialc
