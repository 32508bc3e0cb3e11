#include "Run/Journal.h"

#include "Syntax/TextValue.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SHA256.h"

#include <filesystem>

namespace dialc {
namespace {

/// This is part of the stored format: a change would make every waiting run start again.
void addToHash(llvm::SHA256 &hash, const Item &element) {
  auto add = [&](StringRef text) {
    hash.update(std::to_string(text.size()) + ":");
    hash.update(text);
  };
  bool isEnvelope = element.tag == Tag::Dial || element.tag == Tag::Document;
  add(isEnvelope ? "dial" : element.text);
  std::map<StringRef, StringRef> attributes;
  for (const Attribute &attribute : element.attributes())
    attributes[attribute.name] = attribute.value;
  for (const auto &[name, value] : attributes) {
    add(name);
    add(value);
  }
  hash.update(">");
  add(isEnvelope ? "" : textValue(element));
  for (const Item &child : element.children())
    if (isElement(child.tag))
      addToHash(hash, child);
  hash.update("/");
}

/// As it reads back from JSON.
std::string realPath(StringRef path) {
  std::error_code ignored;
  return textOfJson(jsonString(std::filesystem::weakly_canonical(path.str(), ignored).string()));
}

std::optional<int> numberAt(const JsonValue &record, StringRef key) {
  int number = 0;
  const JsonValue *member = record.find(key);
  return member && !member->written.getAsInteger(10, number) ? std::optional(number) : std::nullopt;
}

} // namespace

std::string fingerprintOf(const Item &envelope) {
  llvm::SHA256 hash;
  addToHash(hash, envelope);
  return llvm::toHex(hash.final(), true);
}

Journal::Journal(std::unique_ptr<StateFile> file, const Graph &graph)
    : file(std::move(file)), graph(graph), fingerprint(fingerprintOf(*graph.envelope)) {}

Error Journal::load(NodeIndex &index, Context &context, bool resumes) {
  static constexpr StringRef types[] = {"run", "set", "start", "process", "resolve", "end"};
  bool inRun = false;
  bool sameSession = false;
  bool sameTurn = false;
  Context seenByTurn;
  Error error = file->read([&](const JsonValue &record, size_t line) -> Error {
    StringRef type = record.stringAt("type");
    if (type == "run") {
      inRun = !record.stringAt("turn").empty();
      sameSession = record.stringAt("session") == graph.envelope->value("session");
      sameTurn = record.stringAt("turn") == fingerprint;
      if (sameTurn && record.stringAt("mode") == "fresh")
        seenByTurn = context;
    }
    const JsonValue *value = record.find("value");
    if (!inRun || !llvm::is_contained(types, type))
      return file->damaged(line, "this is no record");
    for (auto [applies, keys] :
         {std::pair(sameSession, &context), std::pair(sameTurn, &seenByTurn)})
      if (applies && record.find("key"))
        keys->set(record.stringAt("key"), value ? value->written.str() : "");
    StringRef fault = sameTurn ? loadOwn(record, line, index) : StringRef();
    return fault.empty() ? Error::success() : file->damaged(line, fault);
  });
  if (resumes)
    context.setAll(seenByTurn);
  return error;
}

StringRef Journal::loadOwn(const JsonValue &record, size_t line, NodeIndex &index) {
  StringRef type = record.stringAt("type");
  if (type == "run" && record.stringAt("mode") == "fresh") {
    entries.clear();
    groups.clear();
    // A file that was moved or copied has moved with its project.
    bool elsewhere = record.stringAt("file") == realPath(file->name()) &&
                     record.stringAt("folder") != realPath(".");
    otherFolder = elsewhere ? record.stringAt("folder") : "";
  }
  if (type == "run" || type == "end")
    ended = type == "end";
  if (type == "run" || type == "end" || type == "set")
    return {};

  NodeId node = index.find(record.stringAt("node"));
  if (!node)
    return "the turn has no such node";
  if (type == "start") {
    entries.push_back({line, node});
    groups.erase(node);
  } else if (type == "process") {
    groups[node] = numberAt(record, "group").value_or(0);
  } else {
    std::optional<Outcome> outcome = outcomeNamed(graph, node, record.stringAt("outcome"));
    if (!outcome)
      return "the node has no such outcome";
    const JsonValue *value = record.find("value");
    Resolution resolution{*outcome, value ? value->written.str() : ""};
    if (graph[node].kind == Tag::Step)
      resolution.step = {numberAt(record, "exit"), record.stringAt("stdout").str(),
                         record.stringAt("stderr").str(), record.stringAt("error").str(),
                         record.stringAt("directory").str()};
    entries.push_back({line, node, std::move(resolution)});
    groups.erase(node);
  }
  return {};
}

Error Journal::mismatch(const Entry &entry) const {
  return file->damaged(entry.line, graph.describe(entry.node) + " could not have " +
                                       (entry.resolution ? "resolved" : "started") +
                                       " here, unless that run had other --external flags");
}

void Journal::append(StringRef type, function_ref<void(JsonWriter &)> writeMembers) {
  file->append(jsonObject([&](JsonWriter &json) {
    json.key("type").string(type);
    writeMembers(json);
  }));
}

void Journal::begin(bool resumes) {
  append("run", [&](JsonWriter &json) {
    json.key("turn").string(fingerprint);
    json.key("session").string(graph.envelope->value("session"));
    json.key("mode").string(resumes ? "resume" : "fresh");
    json.key("folder").string(realPath("."));
    json.key("file").string(realPath(file->name()));
  });
}

void Journal::recordSet(StringRef key, StringRef value) {
  append("set", [&](JsonWriter &json) {
    json.key("key").string(key);
    json.key("value").raw(value);
  });
}

void Journal::recordStart(NodeId node) {
  append("start", [&](JsonWriter &json) { json.key("node").string(graph.fullId(node)); });
}

void Journal::recordProcess(NodeId step, int group) {
  append("process", [&](JsonWriter &json) {
    json.key("node").string(graph.fullId(step));
    json.key("group").number(group);
  });
}

void Journal::recordResolution(NodeId node, const Resolution &resolution, StringRef key) {
  append("resolve", [&](JsonWriter &json) {
    writeResolution(json, graph, node, resolution);
    if (!key.empty())
      json.key("key").string(key);
    if (resolution.step && !resolution.step->directory.empty())
      json.key("directory").string(resolution.step->directory);
  });
}

void Journal::recordEnd(Status status) {
  append("end", [&](JsonWriter &json) { json.key("status").string(nameOf(status)); });
}

} // namespace dialc
