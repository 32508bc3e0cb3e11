#include "Session/Log.h"

#include "Syntax/Json.h"

namespace dialc {
namespace {

using Type = LogEntry::Type;

constexpr StringRef typeNames[] = {"set",      "secret", "settings", "fire",    "start",
                                   "deadline", "call",   "accept",   "resolve", "refuse"};

template <typename Number> std::optional<Number> numberAt(const JsonValue &object, StringRef key) {
  Number number = 0;
  const JsonValue *member = object.find(key);
  return member && !member->written.getAsInteger(10, number) ? std::optional(number) : std::nullopt;
}

} // namespace

std::string toJson(const Graph &graph, const LogEntry &entry) {
  const Resolution &resolution = entry.resolution;
  return jsonObject([&](JsonWriter &json) {
    json.key("type").string(typeNames[std::to_underlying(entry.type)]);
    if (entry.type >= Type::Accept)
      writeResolution(json, graph, entry.node, resolution);
    else if (entry.node)
      json.key("node").string(graph.fullId(entry.node));
    if (!entry.key.empty())
      json.key("key").string(entry.key);
    if (entry.type == Type::Set || entry.type == Type::Settings)
      json.key("value").raw(resolution.value.json);
    if (entry.type == Type::Deadline)
      json.key("at").number(entry.deadline);
    if (resolution.step && !resolution.step->directory.empty())
      json.key("directory").string(resolution.step->directory);
    if (resolution.step && !resolution.step->rows.empty())
      json.key("rows").raw(resolution.step->rows);
    if (resolution.step && resolution.step->timedOut)
      json.key("timed-out").boolean(true);
    if (resolution.outcome.isQueryError)
      json.key("query-error").boolean(true);
    if (Flaw flaw =
            std::max(resolution.step ? resolution.step->flaw : Flaw::None, resolution.value.flaw);
        flaw != Flaw::None)
      json.key("flaw").string(nameOf(flaw));
    if (resolution.action && resolution.action->isUnasked)
      json.key("unasked").boolean(true);
    if (entry.isForced)
      json.key("forced").boolean(true);
  });
}

Expected<LogEntry> readLogEntry(const Graph &graph, NodeIndex &index, StringRef json) {
  JsonValue object;
  if (std::optional<JsonFault> fault = readJson(json, 1, object, nullptr, maxJsonDepth + 2))
    return failure(fault->message);
  const StringRef *type = llvm::find(typeNames, object.stringAt("type"));
  std::optional<Flaw> flaw = flawNamed(object.stringAt("flaw"));
  if (type == std::end(typeNames) || !flaw)
    return failure("this is no entry of a log");

  LogEntry entry{.type = static_cast<Type>(type - typeNames),
                 .key = object.stringAt("key").str(),
                 .deadline = numberAt<Time>(object, "at").value_or(0),
                 .isForced = object.find("forced") != nullptr};
  if (const JsonValue *value = object.find("value"))
    entry.resolution.value = {value->written.str(), *flaw};
  if (entry.type <= Type::Fire) {
    bool needsValue = entry.type == Type::Set || entry.type == Type::Settings;
    if (entry.key.empty() != (entry.type == Type::Settings) ||
        (needsValue && !object.find("value")))
      return failure("its key or value is missing");
    return entry;
  }

  entry.node = index.find(object.stringAt("node"));
  if (!entry.node)
    return failure("the turn has no such node");
  if (entry.type < Type::Accept)
    return entry;
  std::optional<Outcome> outcome = outcomeNamed(graph, entry.node, object.stringAt("outcome"));
  if (graph[entry.node].isProposal) {
    entry.resolution.action = readActionRecord(object);
    outcome = object.stringAt("outcome") == handedOff.kind ? handedOff : outcome;
  }
  if (!outcome)
    return failure("the node has no such outcome");
  entry.resolution.outcome = *outcome;
  entry.resolution.outcome.isQueryError = object.find("query-error") != nullptr;
  if (object.find("exit"))
    entry.resolution.step = {numberAt<int>(object, "exit"),
                             object.stringAt("stdout").str(),
                             object.stringAt("stderr").str(),
                             object.stringAt("error").str(),
                             object.stringAt("directory").str(),
                             *flaw,
                             object.find("timed-out") != nullptr,
                             object.find("rows") ? object.find("rows")->written.str() : ""};
  return entry;
}

EarlierEntry readEarlierEntry(const Graph &graph, NodeIndex &index, StringRef json) {
  JsonValue object;
  readJson(json, 1, object, nullptr, maxJsonDepth + 2);
  StringRef node = object.stringAt("node");
  EarlierEntry earlier{.node = node.str(),
                       .recordsEffect = node.contains('/') || object.stringAt("type") == "call" ||
                                        object.find("exit")};
  if (LogEntry entry{}; !llvm::errorToBool(readLogEntry(graph, index, json).moveInto(entry)))
    earlier.entry = std::move(entry);
  return earlier;
}

} // namespace dialc
